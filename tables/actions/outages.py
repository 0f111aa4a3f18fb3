"""Whether an outage is keeping players from their tables, as one `State`.

Several processes see one part each, so each notes the time of what it sees as a `Sign` in the
cache, and `state` alone reads them together. A sign from the future counts as old, since it means
that the wall clock was set back.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, StrEnum, auto
from math import inf

from django.conf import settings
from django.core.cache import cache
from django.db import InterfaceError, OperationalError

OUTAGE_SECONDS = 3
TROUBLE_SECONDS = 1.5
"""A process that cannot save, or that has a crowd waiting, says so at least each second."""
QUEUE_SECONDS = 0.5
DATABASE_IS_DOWN = (InterfaceError, OperationalError)


class State(Enum):
    NONE = auto()
    """Clocks run."""
    UNDER_WAY = auto()
    """Players may be unable to move, so clocks stand still."""
    OVER = auto()
    """Something was down. Clocks stand until the sweep has started them all again."""
    CROWD_IS_IN = auto()
    """The same after people had to wait for their sockets, but nobody's socket was lost."""


class Sign(StrEnum):
    SWEPT = "outage:swept"
    WEB_IS_UP = "outage:web-is-up"
    WEB_WAS_DOWN = "outage:web-was-down"
    SAVE_FAILED = "outage:save-failed"
    SAVE_WAITED = "outage:save-waited"
    """Moves may be queued behind it, and they go before any clock."""
    CROWD_WAITS = "outage:crowd-waits"


def note(sign: Sign, at: float | None = None) -> bool:
    """Note the time of a sign. False if Redis is down: then `state` raises and no clock runs."""
    with suppress(Exception):
        cache.set(sign, at or time.time(), timeout=None)
        return True
    return False


def seconds_since(sign: Sign) -> float:
    return _ages()[sign]


def _ages() -> dict[Sign, float]:
    noted = cache.get_many(list(Sign))
    return {sign: abs(time.time() - noted.get(sign, inf)) for sign in Sign}


def note_if_web_is_down() -> None:
    if settings.SCALE_OUT and seconds_since(Sign.WEB_IS_UP) > OUTAGE_SECONDS:
        note(Sign.WEB_WAS_DOWN)


def state() -> State:
    age = _ages()
    is_web_down = settings.SCALE_OUT and age[Sign.WEB_IS_UP] > OUTAGE_SECONDS
    if is_web_down or age[Sign.SAVE_FAILED] < TROUBLE_SECONDS:
        return State.UNDER_WAY
    was_down = min(age[Sign.WEB_WAS_DOWN], age[Sign.SAVE_FAILED]) < inf
    if was_down or age[Sign.SWEPT] > OUTAGE_SECONDS:
        return State.OVER
    if age[Sign.CROWD_WAITS] < TROUBLE_SECONDS:
        return State.UNDER_WAY
    if age[Sign.CROWD_WAITS] < inf:
        return State.CROWD_IS_IN
    return State.UNDER_WAY if age[Sign.SAVE_WAITED] < QUEUE_SECONDS else State.NONE


def forget() -> None:
    """Clear the signs of an outage, once every clock has been started again."""
    is_crowd_in = seconds_since(Sign.CROWD_WAITS) >= TROUBLE_SECONDS
    cache.delete_many([Sign.WEB_WAS_DOWN, Sign.SAVE_FAILED, *[Sign.CROWD_WAITS] * is_crowd_in])


@contextmanager
def noting_failed_saves() -> Iterator[None]:
    try:
        yield
    except DATABASE_IS_DOWN:
        note(Sign.SAVE_FAILED)
        raise
