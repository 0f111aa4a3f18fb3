"""The plain SQL, and moves that are worked out on the table as it was last seen."""

from dataclasses import replace

import pytest
from django.db import transaction

from common import sql
from common.errors import Refused
from tables.actions import states
from tables.actions.table import run
from tables.engine.hand.moves import Bet
from tables.engine.rules.house import CLASSIC, BankerMode
from tables.engine.table.commands import Leave, Pause, Ready
from tables.models import Count
from tests.support.world import BULL_5, BULL_8, move, play_until, start_hand, table_of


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


def test_two_spots_of_one_class_are_both_counted(world, rig):
    rig(BULL_8, BULL_5, "KD QD JD 2D 3D")
    room = world.room(world.ann, world.bob, rules=replace(CLASSIC, banker=BankerMode.FIXED))
    start_hand(room)
    move(room, world.bob, Bet((10, 10)))
    play_until(room)
    assert world.bob.counts.get(topic=Count.Topic.DEALT).hands == 2


def test_counts_are_added_up_across_more_rows_than_one_statement_takes(world):
    keys = 2 * sql.ROWS_PER_INSERT + 1
    rows = [(world.ann.pk, "role", str(key), 1, 0, -5) for key in range(keys)]
    for _ in range(2):
        sql.add_to(Count, "member_id topic key", "hands wins chips", rows * 3)
    assert list(Count.objects.values_list("hands", "wins", "chips")) == [(6, 0, -30)] * keys
