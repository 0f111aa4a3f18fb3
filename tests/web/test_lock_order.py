from concurrent.futures import ThreadPoolExecutor

from django.db import connection, transaction

from accounts.actions import delete_account
from clubs.actions import clubs, ledger
from common import sql
from tables.actions import rooms
from tables.models import Room
from tests.world import FIXED, assert_clean_audit


def unlocked_rooms():
    try:
        with transaction.atomic():
            return list(Room.objects.select_for_update(skip_locked=True))
    finally:
        connection.close()


def test_deleting_an_account_locks_every_room_before_the_first_pool(live_world, monkeypatch):
    """They own one club, which is deleted first, and sit at a table in another."""
    ann, lock, unlocked = live_world.ann, ledger.lock, []
    rooms.open_room(clubs.found(ann.user, "Her own"), FIXED)
    live_world.room(live_world.bob, ann)

    def look_and_lock(club_id):
        with ThreadPoolExecutor() as other:  # SQLite has one lock, and so no order.
            unlocked.append(other.submit(unlocked_rooms).result() if sql.locks_rows() else [])
        lock(club_id)

    monkeypatch.setattr(ledger, "lock", look_and_lock)
    delete_account(ann.user)
    assert unlocked[0] == []
    assert_clean_audit()
