import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext

import pytest
from django.db import OperationalError, connection, transaction

from common import sql, write_lock

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def holder(live_world):
    file = connection.settings_dict["NAME"]
    with closing(sqlite3.connect(file, isolation_level=None, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


def on_a_new_connection(work):
    def run():
        with write_lock.asking_often(), closing(connection):
            return work()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()


def add_to_the_notice():
    sql.execute("UPDATE clubs_club SET notice = notice || '!'")


@pytest.mark.parametrize("block", [nullcontext, transaction.atomic])
def test_a_write_asks_again_and_again_and_is_made_once(holder, block, monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 5)
    refusals = []

    def let_go_at_the_tenth(run, *statement):
        try:
            return run(*statement)
        except OperationalError as refusal:
            refusals.append(refusal)
            if len(refusals) == 10:
                holder.commit()
            raise

    def write():
        with connection.execute_wrapper(let_go_at_the_tenth), block():
            add_to_the_notice()

    on_a_new_connection(write)
    assert (len(refusals), sql.fetch("SELECT notice FROM clubs_club")) == (10, [("!",)])


def test_it_gives_up_when_the_databases_own_time_is_up(holder, monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.05)
    with pytest.raises(OperationalError, match="locked"):
        on_a_new_connection(add_to_the_notice)


def test_any_other_failure_is_not_tried_again(transactional_db):
    tries = []

    def write():
        connection.ensure_connection()
        with connection.execute_wrapper(lambda run, *rest: tries.append(1) or run(*rest)):
            sql.execute("DELETE FROM nowhere")

    with pytest.raises(OperationalError, match="no such table"):
        on_a_new_connection(write)
    assert tries == [1]
