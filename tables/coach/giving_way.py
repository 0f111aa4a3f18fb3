"""Pages that think hard do it one at a time, and give way to the tables.

Python runs one thread at a time, and a busy thread keeps its turn for 5 ms while others wait. A
move passes between threads a dozen times, and would wait that long for every page at each of them.
"""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from typing import Any

from django.urls import Resolver404, resolve

from clubs.access import View

Application = Callable[[Any, Any, Any], Awaitable[None]]
SHORT_TURN_SECONDS = 0.0001
LONGEST_REST_SECONDS = 0.15

_patient: set[View] = set()


def gives_way(view: View) -> View:
    """Mark a view for `in_turn`. It must be the outermost decorator."""
    _patient.add(view)
    return view


def in_turn(application: Application) -> Application:
    """The queue is outside Django, so a page that waits holds no thread and no connection."""
    one_at_a_time, rested_at = asyncio.Lock(), 0.0

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        nonlocal rested_at
        if not _is_patient(scope):
            await application(scope, receive, send)
            return
        is_crowded = one_at_a_time.locked()
        async with one_at_a_time:
            if is_crowded:  # A crowd gets a third of the time, and the tables the rest alone.
                await asyncio.sleep(rested_at - time.monotonic())
            usual, started = sys.getswitchinterval(), time.monotonic()
            sys.setswitchinterval(SHORT_TURN_SECONDS)
            try:
                await application(scope, receive, send)
            finally:
                sys.setswitchinterval(usual)
                ended = time.monotonic()
                rested_at = ended + min(2 * (ended - started), LONGEST_REST_SECONDS)

    return serve


def _is_patient(scope: Any) -> bool:
    try:
        return scope["method"] == "GET" and resolve(scope["path"]).func in _patient
    except Resolver404:
        return False
