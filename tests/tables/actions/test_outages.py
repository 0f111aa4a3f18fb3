"""What the sweep does about a database that cannot save, a stepped clock, and a broken room."""

import asyncio
import logging
import sys
import time
from contextlib import suppress
from dataclasses import replace

import pytest
from django.db import OperationalError, connection

from common.saving import trials
from niuniu import logs
from niuniu.celery import app
from tables import jobs
from tables.actions import clocks, outages, table
from tables.engine import flow
from tables.engine.hand.state import Phase
from tables.engine.table.commands import RollCall
from tables.engine.table.state import Waiting
from tables.live import database
from tables.models import Room
from tests.support.world import play_hand, start_hand, table_of
from tests.tables.test_jobs import sweep_for  # noqa: F401


@pytest.fixture
def sweep(db, request):
    return request.getfixturevalue("sweep_for")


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


def test_a_step_back_leaves_no_other_wait_an_hour_away(world, sweep):
    play_hand(room := world.room(world.ann, world.bob))
    now, before = time.time() - 3600, table_of(room)
    held = (Waiting(world.owner.pk, time.time()),)
    before = replace(before, paused=True, pause_holds_until=time.time(), queue=held)
    after, _ = flow.apply(before, RollCall(), now, str, int)
    waits = after.result_until, after.pause_holds_until, after.queue[0].held_until
    assert [at - now for at in waits] == [5, 60, 45]


def test_beat_is_not_put_to_sleep_by_a_step_back(time_machine):
    time_machine.move_to(time.time())
    for entry in app.conf.beat_schedule.values():
        last_run = entry["schedule"].now()
        time_machine.shift(-3600)
        assert entry["schedule"].is_due(last_run).next <= entry["schedule"].seconds


def test_a_room_whose_job_fails_is_tried_less_and_less_often_but_not_given_up(
    room, sweep, monkeypatch
):
    state, tries, tick = Room.objects.get(pk=room.pk).state, [], clocks.tick
    monkeypatch.setattr(clocks, "tick", lambda pk: tries.append(time.time()) or tick(pk))
    Room.objects.filter(pk=room.pk).update(state="{", due_at=0)
    sweep(125)
    assert [round(at - tries[0]) for at in tries] == [0, 1, 3, 7, 15, 31, 63, 123]
    Room.objects.filter(pk=room.pk).update(state=state)
    sweep(60)
    assert table_of(room).phase is Phase.ARRANGE


@pytest.mark.parametrize("kind", [StopIteration, SystemExit, asyncio.CancelledError])
def test_whatever_a_call_raises_the_database_thread_answers_it_and_the_next(db, kind):
    def fail():
        raise kind

    async def ask():
        with pytest.raises(RuntimeError, match=kind.__name__):
            await asyncio.wait_for(database.call(fail), 10)
        return await asyncio.wait_for(database.call(int, "7"), 10)

    assert asyncio.run(ask()) == 7


def test_the_log_holds_back_a_repeat_but_no_different_error():
    def is_logged(room, error):
        try:
            raise OperationalError(error)
        except OperationalError:
            record = {"msg": "Room %s failed.", "args": (room,), "exc_info": sys.exc_info()}
        return repeats.filter(logging.makeLogRecord(record))

    repeats = logs.FewerRepeats()
    lines = [(1, "disk is full"), (2, "disk is full"), (1, "database is locked")]
    assert [is_logged(*line) for line in lines] == [True, False, True]


def test_clocks_wait_for_a_crowd_at_the_door_and_nobody_at_a_table_is_marked_away(room, sweep):
    for _ in range(30):
        outages.note(outages.Sign.CROWD_WAITS)
        sweep(1)
    assert not table_of(room).hand.steps
    sweep(2)
    assert table_of(room).deadline > time.time() + 13
    assert not any(seat.away for seat in table_of(room).seats)
    sweep(16)
    assert table_of(room).phase is Phase.ARRANGE
