import pytest
from django.db import OperationalError, transaction

from accounts.models import User
from common.chores import doing
from common.chores.models import Chore
from tests.support.world import guest


@pytest.fixture
def renamed(transactional_db, monkeypatch):
    """Of three guests, whom a chore renames two at a time."""
    monkeypatch.setitem(doing._KINDS, "update_rows", doing._KINDS["update_rows"]._replace(size=2))
    for name in "ABC":
        guest(name)
    return lambda: [user.nickname == "X" for user in User.objects.order_by("pk")]


@transaction.atomic
def rename():
    doing.update_rows("accounts.User", {}, {"nickname": "X"})


def test_its_first_step_follows_the_commit_and_a_job_does_the_rest(renamed):
    with transaction.atomic():
        rename()
        assert renamed() == [False, False, False]
    assert renamed() == [False, True, True]
    doing.take_a_step(*doing.waiting())
    assert (renamed(), doing.waiting()) == ([True, True, True], [])


def test_one_that_is_rolled_back_does_nothing(renamed):
    with transaction.atomic():
        rename()
        transaction.set_rollback(True)
    assert (renamed(), Chore.objects.count()) == ([False, False, False], 0)


def test_a_first_step_that_fails_is_left_to_the_job(renamed, monkeypatch):
    def fail(_chore_id):
        raise OperationalError("database is locked")

    with monkeypatch.context() as patch:
        patch.setattr(doing, "take_a_step", fail)
        rename()
    assert renamed() == [False, False, False]
    for _ in "12":
        doing.take_a_step(*doing.waiting())
    assert renamed() == [True, True, True]
