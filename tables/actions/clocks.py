"""Which tables are due, and keeping an outage from counting against the players.

The sweep and the web servers each leave a pulse in the cache. A pulse that is old or missing
means that something was down, and then every running clock starts again.
"""

import logging
import time

from django.conf import settings
from django.core.cache import cache
from django.db.models import Q

from common import sql
from tables.engine.commands import FreshClock, RollCall
from tables.models import Room, Seat

from .table import locked

log = logging.getLogger(__name__)
OUTAGE_SECONDS = 3
JOBS_PULSE, WEB_PULSE, WEB_STARTED = "pulse:jobs", "pulse:web", "pulse:web-started"


def leave_pulse(name: str) -> None:
    cache.set(name, time.time(), timeout=None)


def seconds_since(name: str) -> float:
    return time.time() - float(cache.get(name, 0))


def due_before(moment: float) -> list[tuple[int, float]]:
    """The rooms to tick, and when. There are none while players cannot reach a table."""
    if settings.SCALE_OUT and seconds_since(WEB_PULSE) > OUTAGE_SECONDS:
        leave_pulse(WEB_STARTED)
    elif cache.delete(WEB_STARTED) or seconds_since(JOBS_PULSE) > OUTAGE_SECONDS:
        _restart_clocks()
    else:
        due = sql.fetch("SELECT id, due_at FROM tables_room WHERE due_at <= %s", moment)
        leave_pulse(JOBS_PULSE)
        return [(room_id, due_at) for room_id, due_at in due]
    leave_pulse(JOBS_PULSE)
    return []


def _restart_clocks() -> None:
    """Sockets die with their server and tell nobody, so presence is found out afresh too."""
    in_use = Room.objects.filter(Q(due_at__isnull=False) | Q(pk__in=Seat.objects.values("room")))
    rooms = list(in_use.values_list("pk", flat=True))
    if rooms:
        log.info("After an outage, %s tables get a fresh clock.", len(rooms))
    for room_id in rooms:
        try:
            with locked(room_id) as live:
                live.apply(RollCall())
                live.apply(FreshClock())
        except Exception:
            log.exception("Room %s could not be given a fresh clock.", room_id)
