import asyncio
import time

import pytest
from django.db import OperationalError, transaction

from tables.actions import players
from tables.actions.table import run
from tables.engine.table.commands import Ready
from tables.live import database
from tests.support.world import assert_clean_audit, table_of


def test_a_move_overtakes_a_crowd_of_unhurried_calls_and_none_is_lost(sockets):
    order = []

    async def crowd():
        waits = [database.call_when_free(order.append, number) for number in range(100)]
        await asyncio.gather(*waits, database.call(order.append, "move"))

    sockets.run(crowd)
    assert order.index("move") < 10
    assert set(order) == {*range(100), "move"}


def test_nothing_is_announced_unless_it_is_committed(live_world, sockets, live_room):
    ann = sockets(live_room, live_world.ann)
    with transaction.atomic():
        run(live_room.pk, Ready(live_world.bob.pk, 1))
        transaction.set_rollback(True)
    run(live_room.pk, Ready(live_world.ann.pk, 1))
    assert set(ann.next("table")["html"]) == {"state-0", "prompt"}


def test_in_a_shared_commit_each_actions_failure_is_its_own(live_world, sockets, live_room):
    async def together():
        return await asyncio.gather(
            database.call(players.sit, live_room.pk, live_world.admin.pk, 500),
            database.call(players.sit, live_room.pk, live_world.owner.pk, 5),
            database.call(run, live_room.pk, Ready(live_world.ann.pk, 99)),
            database.call(run, live_room.pk, Ready(live_world.bob.pk, 1)),
            return_exceptions=True,
        )

    assert [outcome is None for outcome in sockets.run(together)] == [True, False, False, True]
    assert [seat.ready for seat in table_of(live_room).seats] == [False, True, False]
    assert_clean_audit()


def test_a_shared_commit_that_is_rolled_back_confirms_nothing(live_world, live_room):
    def fill_the_disk():
        transaction.set_rollback(True)
        raise OperationalError("database or disk is full")

    batch = [
        database._Call(work, None)
        for work in (lambda: run(live_room.pk, Ready(live_world.ann.pk, 1)), fill_the_disk)
    ]
    database._run_together(batch)
    assert all(isinstance(call.error, OperationalError) for call in batch)
    assert not table_of(live_room).seats[0].ready


@pytest.mark.parametrize("kind", [StopIteration, SystemExit, asyncio.CancelledError])
def test_whatever_a_call_raises_the_database_thread_answers_it_and_the_next(db, kind):
    def fail():
        raise kind

    async def ask():
        with pytest.raises(RuntimeError, match=kind.__name__):
            await asyncio.wait_for(database.call(fail), 10)
        return await asyncio.wait_for(database.call(int, "7"), 10)

    assert asyncio.run(ask()) == 7


def test_an_event_loop_that_cancels_all_its_tasks_leaves_the_database_thread_running(
    transactional_db,
):
    async def cancel_at_every_turn():
        calls = [asyncio.ensure_future(database.call(time.sleep, 0.01)) for _ in range(9)]
        while not all(call.done() for call in calls):
            for task in asyncio.all_tasks() - {asyncio.current_task(), *calls}:
                task.cancel()
            await asyncio.sleep(0)

    async def ask():
        return await asyncio.wait_for(database.call(int, "7"), 10)

    asyncio.run(cancel_at_every_turn())
    assert asyncio.run(ask()) == 7
