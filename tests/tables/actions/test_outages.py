import time
from contextlib import suppress

import pytest
from django.db import OperationalError, connection

from common.saving import trials
from tables import jobs
from tables.actions import clocks, outages, table
from tables.engine import flow
from tables.engine.hand.state import Phase
from tables.engine.table.commands import RollCall
from tables.engine.table.state import Waiting
from tables.engine.values import replace
from tests.support.world import (
    play_hand,
    start_hand,
    table_of,
)


@pytest.fixture
def room(world, sweep):
    start_hand(room := world.room(world.ann, world.bob))
    return room


def has_a_fresh_clock(room):
    return (table_of(room).phase, table_of(room).deadline) == (Phase.BET, time.time() + 15)


def full_disk(run, statement, *rest):
    if statement.startswith("INSERT"):
        raise OperationalError("database or disk is full")
    return run(statement, *rest)


def test_no_clock_ends_while_the_database_only_reads_and_health_says_so(room, sweep, client):
    with connection.execute_wrapper(full_disk):
        for _ in range(40):
            with suppress(OperationalError):
                sweep(0.5)
        assert client.get("/healthz").json()["database"] is False
    sweep(1.5)
    assert has_a_fresh_clock(room)


def test_a_sweep_that_waited_for_a_lock_counts_that_as_an_outage(
    room, sweep, monkeypatch, time_machine
):
    sweep(10)
    monkeypatch.setattr(trials, "save", lambda: time_machine.shift(9))
    time_machine.shift(0.5)
    sweep(0.5)
    assert has_a_fresh_clock(room)


def test_a_tick_that_waited_for_a_lock_lets_the_waiting_moves_go_first(
    room, sweep, monkeypatch, time_machine
):
    sweep(14.5)
    with monkeypatch.context() as slowly:
        slowly.setattr(clocks, "locked", lambda pk: time_machine.shift(2) or table.locked(pk))
        jobs.run_clock(room.pk)
    jobs.run_clock(room.pk)
    assert table_of(room).phase is Phase.BET
    sweep(0.5)
    assert table_of(room).phase is Phase.ARRANGE


@pytest.mark.parametrize("seconds", [-3600, -20, 20, 3600])
def test_after_a_step_of_the_wall_clock_a_turn_has_its_full_time_and_no_more(
    room, sweep, time_machine, seconds
):
    time_machine.shift(seconds)
    jobs.run_clock(room.pk)
    sweep(0.5)
    assert has_a_fresh_clock(room)
    sweep(15)
    assert table_of(room).phase is Phase.ARRANGE


@pytest.mark.parametrize("after", ["state", "forget"])
def test_a_step_in_the_middle_of_a_sweep_is_noticed_by_the_next(
    room, sweep, monkeypatch, time_machine, after
):
    if after == "forget":
        outages.note(outages.Sign.WEB_WAS_DOWN)
    real = getattr(outages, after)
    with monkeypatch.context() as stepping:
        stepping.setattr(outages, after, lambda: (real(), time_machine.shift(3600))[0])
        clocks.due_before(time.time())
    sweep(0.5)
    assert has_a_fresh_clock(room)


def test_a_step_back_leaves_no_other_wait_an_hour_away(world, sweep):
    play_hand(room := world.room(world.ann, world.bob))
    now, before = time.time() - 3600, table_of(room)
    held = (Waiting(world.owner.pk, time.time()),)
    before = replace(before, paused=True, pause_holds_until=time.time(), queue=held)
    after, _ = flow.apply(before, RollCall(), now, str, int)
    waits = after.result_until, after.pause_holds_until, after.queue[0].held_until
    assert [at - now for at in waits] == [5, 60, 45]


def test_clocks_wait_for_a_crowd_of_sockets_and_nobody_at_a_table_is_marked_away(room, sweep):
    for _ in range(30):
        outages.note(outages.Sign.CROWD_WAITS)
        sweep(1)
    assert not table_of(room).hand.steps
    sweep(2)
    assert table_of(room).deadline > time.time() + 13
    assert not any(seat.away for seat in table_of(room).seats)
    sweep(16)
    assert table_of(room).phase is Phase.ARRANGE


def test_after_a_restart_only_those_with_a_page_open_are_there(live_world, sockets):
    room = live_world.room(live_world.ann, live_world.bob)
    bob = sockets(room, live_world.bob)
    outages.note(outages.Sign.WEB_WAS_DOWN)
    jobs.sweep()
    assert bob.until(lambda: "Away" in bob.html["state-0"] and "Away" not in bob.html["state-1"])
    assert table_of(room).host_due_at
