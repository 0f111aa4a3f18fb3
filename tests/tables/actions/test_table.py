import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from common.errors import Refused
from tables.actions import states
from tables.actions.table import run
from tables.engine.hand.moves import Bet
from tables.engine.table.commands import Leave, Pause, Ready
from tests.support.world import assert_clean_audit, move, table_of, wallet


@pytest.fixture
def room(world):
    return world.room(world.ann, world.bob, world.admin)


def in_another_process(room, command):
    seen = states.last_seen(room.pk)
    run(room.pk, command)
    states.remember(seen)


def who_is_ready(room):
    return [seat.person.name for seat in table_of(room).seats if seat.ready]


def test_a_move_does_not_undo_one_made_by_another_process(world, room):
    in_another_process(room, Ready(world.ann.pk, 1))
    run(room.pk, Ready(world.bob.pk, 1))
    assert who_is_ready(room) == ["Ann", "Bob"]


def test_a_move_is_judged_by_the_stored_table_whatever_was_last_seen(world, room):
    in_another_process(room, Leave(world.bob.pk))
    with pytest.raises(Refused, match="not seated"):
        run(room.pk, Ready(world.bob.pk, 1))

    run(room.pk, Ready(world.ann.pk, 1))
    in_another_process(room, Ready(world.admin.pk, 1))
    move(room, world.admin, Bet((20,)))
    assert table_of(room).running.player(2).spots[0].stake == 20

    in_another_process(room, Pause(True))
    run(room.pk, Pause(False))
    assert not table_of(room).paused


def test_a_move_that_was_rolled_back_stays_undone_when_its_version_is_used_again(world, room):
    with transaction.atomic():
        run(room.pk, Ready(world.ann.pk, 1))
        transaction.set_rollback(True)
    in_another_process(room, Ready(world.bob.pk, 1))
    run(room.pk, Pause(True))
    assert who_is_ready(room) == ["Bob"]


def test_a_move_with_no_events_is_one_statement_that_carries_the_table_once(world, room):
    with CaptureQueriesContext(connection) as queries:
        run(room.pk, Ready(world.ann.pk, 1))
    assert [query["sql"].count('"seats":') for query in queries] == [1]


def test_a_move_with_events_that_misses_writes_its_rows_once(world, room):
    in_another_process(room, Ready(world.ann.pk, 1))
    run(room.pk, Leave(world.bob.pk))
    assert (who_is_ready(room), wallet(world.bob)) == (["Ann"], 10_000)
    assert_clean_audit()


def test_a_broadcast_that_was_overtaken_does_not_cost_the_next_move_a_miss(world, room):
    first = states.last_seen(room.pk)
    run(room.pk, Ready(world.ann.pk, 1))
    assert states.parse(list(first.row)) == first
    assert states.last_seen(room.pk).version == first.version + 1
