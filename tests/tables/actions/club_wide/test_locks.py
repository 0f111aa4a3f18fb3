from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import combinations

import pytest
from django.db import OperationalError, connection, transaction

from accounts.actions import absorb_guest, delete_account
from clubs.actions import clubs, endings, members
from clubs.ledger import books, chips
from clubs.models import AdminAct
from common import sql
from tables.actions import hosting, players, rooms
from tables.actions.table import locked_alone, run
from tables.engine.table.commands import Leave
from tables.models import Hand, Room
from tests.support.engine import FIXED
from tests.support.world import assert_clean_audit, guest, play_hand, play_until, post_charges


def unlocked_rooms():
    try:
        with transaction.atomic():
            return list(Room.objects.select_for_update(skip_locked=True, no_key=True))
    finally:
        connection.close()


def test_deleting_an_account_locks_every_room_before_the_first_pool(live_world, monkeypatch):
    """They own one club, which is deleted first, and sit at a table in another."""
    ann, lock, unlocked = live_world.ann, books.lock, []
    rooms.open_room(clubs.found(ann.user, "Her own"), FIXED)
    live_world.room(live_world.bob, ann)

    def look_and_lock(club_id):
        with ThreadPoolExecutor() as other:  # SQLite has one lock, and so no order.
            unlocked.append(other.submit(unlocked_rooms).result() if sql.locks_rows() else [])
        lock(club_id)

    monkeypatch.setattr(books, "lock", look_and_lock)
    delete_account(ann.user)
    assert unlocked[0] == []
    assert_clean_audit()


CLUB_WIDE = {
    "deleting the club": lambda world, _zelda: endings.delete_club(world.owner),
    "a merge": lambda world, zelda: absorb_guest(world.ann.user, zelda.user),
    "a ban": lambda world, zelda: members.moderate(world.owner, AdminAct.Kind.BAN, [zelda.pk]),
    "scores only": lambda world, _zelda: world.set(scores_only=True, largest_bet=20),
}


@pytest.mark.parametrize("work", CLUB_WIDE)
def test_no_room_is_locked_after_the_ledger(live_world, monkeypatch, work):
    """One room is taken, one holds a seat for a queue, and the rest are empty."""
    world, zelda = live_world, members.join(guest("Zelda"), live_world.club)
    emptied = world.room(world.ann, world.bob, rules=replace(FIXED, players=2), stack=200)
    players.queue(emptied.pk, zelda.pk, on=True)
    for member in world.ann, world.bob:
        run(emptied.pk, Leave(member.pk))
    world.room(zelda, world.bob, stack=200)
    for _ in range(5):
        rooms.create(zelda, FIXED, "")
    lock, unlocked = books.lock, []

    def look():
        with ThreadPoolExecutor() as other:
            unlocked.append({*other.submit(unlocked_rooms).result()} if sql.locks_rows() else set())

    monkeypatch.setattr(books, "lock", lambda club_id: (unlocked or look(), lock(club_id)))
    with transaction.atomic():
        CLUB_WIDE[work](world, zelda)
        look()
    before_the_ledger, at_the_end = unlocked
    assert before_the_ledger == at_the_end


def test_hands_of_one_club_settle_side_by_side_unless_they_share_a_player(live_world):
    world = live_world
    held = world.room(world.ann, world.bob, stack=200)
    apart = world.room(world.owner, world.admin, stack=200)
    shared = world.room(world.owner, world.ann, stack=200)

    def gets_through(work, *arguments):
        """On another connection, which gives up on a lock rather than wait."""

        def attempt():
            sql.execute(impatient)
            try:
                work(*arguments)
            except OperationalError:
                return False
            finally:
                if sql.locks_rows():
                    sql.execute("RESET lock_timeout")
                connection.close()
            return True

        with ThreadPoolExecutor() as other:
            return other.submit(attempt).result()

    impatient = "SET lock_timeout = 300" if sql.locks_rows() else "PRAGMA busy_timeout = 0"
    with locked_alone(held.pk):
        books.lock(world.club.pk)
        assert gets_through(play_hand, apart) == sql.locks_rows(), "SQLite has one writer"
        assert not gets_through(play_hand, shared)
        assert not gets_through(chips.grant, world.owner, world.admin, 5, "")
    assert gets_through(play_until, shared)
    assert gets_through(chips.grant, world.owner, world.admin, 5, "")
    assert_clean_audit()


def test_tables_that_share_players_and_bots_play_at_once_and_the_books_hold(live_world):
    people = live_world.owner, live_world.admin, live_world.ann, live_world.bob
    tables = [live_world.room(*pair, stack=500) for pair in combinations(people, 2)]
    live_world.set(daily_limit=1)
    for room in tables[::2]:
        hosting.add_bot(room.pk, room.host_id)

    def play(room):
        with closing(connection):
            for _ in range(2):
                play_hand(room)
                post_charges(live_world.club)
            run(room.pk, Leave(room.host_id))

    with ThreadPoolExecutor(len(tables)) as threads:
        list(threads.map(play, tables))
    assert Hand.objects.count() == 2 * len(tables)
    assert_clean_audit()
