"""What `common/internals.py` assumes of Django."""

import sqlite3
from contextlib import closing

import pytest
from django.db import IntegrityError, connection, connections, transaction
from django.utils import timezone

from clubs.models import Club
from common import internals, sql


def can_another_write():
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


def test_a_patient_transaction_rolls_back_whole(transactional_db):
    assert not internals.is_in_transaction()
    with sql.patient_transaction():
        assert internals.is_in_transaction()
        Club.objects.create(name="A")
        transaction.set_rollback(True)
    assert not Club.objects.exists()


@pytest.mark.sqlite_only
def test_a_patient_transaction_locks_at_its_first_write(transactional_db):
    with sql.patient_transaction():
        assert not Club.objects.exists()
        assert can_another_write()
        Club.objects.create(name="A")
        assert not can_another_write()
    with transaction.atomic():
        assert not can_another_write(), "others still lock as they begin"


@pytest.mark.sqlite_only
def test_what_follows_a_patient_transactions_commit_locks_as_it_begins(transactional_db):
    was_free = []
    with sql.patient_transaction():
        transaction.on_commit(transaction.atomic(lambda: was_free.append(can_another_write())))
    assert was_free == [False]


def test_a_failed_statement_can_be_made_to_spoil_its_transaction(db):
    with transaction.atomic():
        with pytest.raises(IntegrityError), internals.mark_for_rollback_on_error():
            raise IntegrityError
        assert transaction.get_rollback()


def test_a_file_can_be_a_database_for_a_while(db, tmp_path):
    with internals.attached("file", tmp_path / "file"):
        assert connections["file"].settings_dict["NAME"] == tmp_path / "file"
    assert "file" not in connections


def test_a_sequence_goes_on_after_rows_that_were_copied_in(db):
    Club.objects.create(pk=10**6, name="A")
    internals.reset_sequences("default", [Club])
    assert Club.objects.create(name="B").pk == 10**6 + 1


def test_migrations_are_counted_and_dated(db):
    applied, to_apply, unknown = internals.migration_counts("default")
    assert (to_apply, unknown) == (0, 0)
    assert internals.first_migrated_at() < timezone.now()
    sql.execute("UPDATE django_migrations SET name = 'later' WHERE app = 'sessions'")
    assert internals.migration_counts("default") == (applied, 0, 1)


def test_hosts_are_read_as_django_reads_them():
    assert internals.split_domain_port("Cards.example:81") == ("cards.example", "81")
    assert internals.validate_host("a.example", [".example"])
    assert not internals.validate_host("a.test", [".example"])
