"""Which tables are due, and starting every clock again after an outage."""

import logging
import time
from concurrent.futures import Future
from functools import lru_cache
from math import inf

from django.core.cache import cache
from django.db.models import Q
from django.dispatch import Signal

from common import pool, sql
from common.saving import trials
from tables.engine.cards.edge.opponents import game_of
from tables.engine.rules.house import Rules
from tables.engine.table import pro_bots
from tables.engine.table.commands import FreshClock, RollCall, Tick
from tables.engine.table.pro_bots import Weighed
from tables.engine.table.state import Table
from tables.models import Room, Seat

from . import outages
from .outages import DATABASE_IS_DOWN, Sign, State
from .table import locked, locked_alone

log = logging.getLogger(__name__)
STALL_SECONDS = 1
"""A longer wait for the database is a sign of trouble."""
THINKING_SECONDS = 5
restarting = Signal()
"""Sent after an outage, so that whatever else counts down can begin again too."""
_ANY_CLOCK = "SELECT 1 FROM tables_room WHERE due_at IS NOT NULL LIMIT 1"
_TRIED_AT = "trial-save"
_thinking: set[int] = set()
"""The rooms whose pro bots' cards are in the pool."""


def due_before(moment: float) -> list[tuple[int, float]]:
    """The rooms to tick, and when. There are none while players cannot make a move."""
    began_at = time.time()
    if abs(began_at - cache.get(_TRIED_AT, 0)) >= 1 and sql.fetch(_ANY_CLOCK):
        trials.save()
        cache.set(_TRIED_AT, time.time(), timeout=None)
    due = sql.fetch("SELECT id, due_at FROM tables_room WHERE due_at <= %s", moment)
    _note_any_stall(began_at)
    outages.note_if_web_is_down()
    swept_at = time.time()  # Any later, and a step of the clock meanwhile would go unnoticed.
    state = outages.state()  # Only now, so that a wait for the database counts as a gap.
    if state in (State.OVER, State.CROWD_IS_IN):
        since = time.monotonic()
        _restart_clocks(calls_the_roll=state is State.OVER)
        restarting.send(None)
        outages.forget()
        swept_at += time.monotonic() - since
    outages.note(Sign.SWEPT, swept_at)
    return [(room_id, due_at) for room_id, due_at in due] if state is State.NONE else []


def are_running() -> bool:
    return outages.state() is State.NONE


def tick(room_id: int, weighed: Weighed | None = None) -> Future[Weighed] | None:
    """Carry out what is due on a room's clocks.

    The tick is dropped if anything has gone wrong since the sweep asked. A later sweep asks anew.
    If pro bots are due, it only has the pool weigh their cards, and returns the coming answer.
    Tick again with that. They get a few seconds, and then move as ordinary bots.
    """
    began_at = time.time()
    if not are_running():
        return None
    with locked_alone(room_id) as live:
        if _note_any_stall(began_at):
            return None
        while (
            weighed
            and _bots_may_think(live.table)
            and (move := pro_bots.next_move(live.table, weighed))
        ):
            live.apply(move)
        table = live.table
        if pro_bots.will_weigh(table):
            _prepare(game_of(table.rules))
        if not (table.running and _bots_may_think(table) and (turns := pro_bots.to_weigh(table))):
            live.apply(Tick())
            return None
    if room_id in _thinking:
        return None
    _thinking.add(room_id)
    answer = pool.BOTS.submit(pro_bots.weigh, list(turns.values()), table.running.rules)
    answer.add_done_callback(lambda _: _thinking.discard(room_id))
    return answer


@lru_cache(maxsize=16)
def _prepare(game: Rules) -> None:
    """Have the pool make its tables while people are still getting ready."""
    pool.BOTS.submit(pro_bots.prepare, game)


def _bots_may_think(table: Table) -> bool:
    since, now = table.bots_at or inf, time.time()
    return since <= now < min(since + THINKING_SECONDS, table.deadline or inf)


def _note_any_stall(began_at: float) -> bool:
    if has_stalled := abs(time.time() - began_at) > STALL_SECONDS:
        outages.note(Sign.SAVE_WAITED)
    return has_stalled


def _restart_clocks(*, calls_the_roll: bool) -> None:
    """Give the rooms in use a fresh clock, after an outage.

    Sockets die with their server and tell nobody, so a roll call finds out presence afresh.
    """
    in_use = Q(due_at__isnull=False)
    if calls_the_roll:
        in_use |= Q(pk__in=Seat.objects.values("room"))
    rooms = list(Room.objects.filter(in_use).values_list("pk", flat=True))
    if rooms:
        log.info("After an outage, %s tables get a fresh clock.", len(rooms))
    for room_id in rooms:
        try:
            with locked(room_id) as live:
                if calls_the_roll:
                    live.apply(RollCall())
                live.apply(FreshClock())
        except DATABASE_IS_DOWN:
            raise
        except Exception:
            log.exception("Room %s could not be given a fresh clock.", room_id)
        if not (calls_the_roll or sql.locks_rows()):
            time.sleep(0.005)  # SQLite's writers do not queue, and moves are being made.
