"""Which tables are due, and keeping an outage from counting against the players.

The sweep and the web servers each leave a pulse in the cache, once they have seen that the database
can save. A pulse that is old, missing or from the future means that something was down or that the
wall clock was stepped, and then every running clock starts again.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf

from django.conf import settings
from django.core.cache import cache
from django.db import InterfaceError, OperationalError
from django.db.models import Q
from django.dispatch import Signal

from common import sql
from common.saving import trials
from tables.engine.table.commands import FreshClock, RollCall, Tick
from tables.models import Room, Seat

from .table import locked, locked_alone

log = logging.getLogger(__name__)
OUTAGE_SECONDS = 3
STALL_SECONDS = 1
"""After so long a wait for the database, moves may be queued, and they go before any clock."""
QUEUE_SECONDS = 0.5
FAILING_SECONDS = 1.5
"""A web process that cannot save says so each second."""
DATABASE_IS_DOWN = (InterfaceError, OperationalError)
JOBS_PULSE, WEB_PULSE, WEB_STARTED = "pulse:jobs", "pulse:web", "pulse:web-started"
_SAVED, _NOT_SAVED, _STALLED = "pulse:saved", "pulse:not-saved", "pulse:stalled"
_CROWDED = "pulse:crowded"
restarting = Signal()
"""Sent after an outage, so that whatever else counts down can begin again too."""
_ANY_CLOCK = "SELECT 1 FROM tables_room WHERE due_at IS NOT NULL LIMIT 1"


def leave_pulse(name: str) -> None:
    cache.set(name, time.time(), timeout=None)


def seconds_since(name: str) -> float:
    """Or until, if the wall clock has been set back."""
    return _age(cache.get(name, 0))


def _age(pulse: float) -> float:
    return abs(time.time() - pulse)


def note_failed_save() -> None:
    """Clocks stand still while this keeps being called, and start again in full afterwards."""
    with suppress(Exception):  # If Redis is down too, the sweep has noticed that.
        leave_pulse(_NOT_SAVED)


def note_crowd() -> None:
    """The same while people wait to get back to their tables, but nobody has to be called."""
    with suppress(Exception):
        leave_pulse(_CROWDED)


@contextmanager
def noting_failed_saves() -> Iterator[None]:
    try:
        yield
    except DATABASE_IS_DOWN:
        note_failed_save()
        raise


def due_before(moment: float) -> list[tuple[int, float]]:
    """The rooms to tick, and when. There are none while players cannot make a move."""
    began_at = time.time()
    if seconds_since(_SAVED) >= 1 and sql.fetch(_ANY_CLOCK):
        trials.save()
        leave_pulse(_SAVED)
    due = sql.fetch("SELECT id, due_at FROM tables_room WHERE due_at <= %s", moment)
    if _age(began_at) > STALL_SECONDS:
        leave_pulse(_STALLED)
    ages = _ages()  # Only now, so that a wait for the database counts as a gap.
    if _is_outage(ages):
        leave_pulse(WEB_STARTED)
    elif _was_outage(ages) or FAILING_SECONDS <= ages[_CROWDED] < inf:
        _restart_clocks(calls_the_roll=_was_outage(ages))
        restarting.send(None)
        is_past = ages[_CROWDED] >= FAILING_SECONDS
        cache.delete_many([WEB_STARTED, _NOT_SAVED, *[_CROWDED] * is_past])
    leave_pulse(JOBS_PULSE)
    return [(room_id, due_at) for room_id, due_at in due] if _clocks_run(ages) else []


def are_running() -> bool:
    """False from the start of an outage until every clock has been started again."""
    return _clocks_run(_ages())


def tick(room_id: int) -> None:
    """It is dropped if anything has gone wrong since the sweep asked. A later sweep asks anew."""
    began_at = time.time()
    if not are_running():
        return
    with locked_alone(room_id) as live:
        if is_prompt := _age(began_at) <= STALL_SECONDS:
            live.apply(Tick())
    if not is_prompt:
        leave_pulse(_STALLED)


def _ages() -> dict[str, float]:
    """Of each pulse. One that is missing is infinitely old."""
    names = JOBS_PULSE, WEB_PULSE, WEB_STARTED, _NOT_SAVED, _STALLED, _CROWDED
    pulses = cache.get_many(names)
    return {name: _age(pulses.get(name, inf)) for name in names}


def _is_outage(ages: dict[str, float]) -> bool:
    is_unreachable = settings.SCALE_OUT and ages[WEB_PULSE] > OUTAGE_SECONDS
    return is_unreachable or ages[_NOT_SAVED] < FAILING_SECONDS


def _was_outage(ages: dict[str, float]) -> bool:
    return ages[JOBS_PULSE] > OUTAGE_SECONDS or min(ages[WEB_STARTED], ages[_NOT_SAVED]) < inf


def _clocks_run(ages: dict[str, float]) -> bool:
    is_queued = ages[_STALLED] < QUEUE_SECONDS or ages[_CROWDED] < inf
    return not (_is_outage(ages) or _was_outage(ages) or is_queued)


def _restart_clocks(*, calls_the_roll: bool) -> None:
    """Sockets die with their server and tell nobody, so presence is found out afresh too."""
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
