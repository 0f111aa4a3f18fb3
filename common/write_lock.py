"""Waiting for SQLite's write lock without oversleeping.

SQLite's own wait sleeps for longer and longer, up to 100 ms at a time. A move would go on waiting
after the lock was free, and could miss every gap between another writer's transactions.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, connections
from django.db.backends.signals import connection_created

LOOK_MILLISECONDS = 2
_TAKEN = "SQLITE_BUSY", "SQLITE_BUSY_RECOVERY"


def give_way() -> None:
    """Between two transactions, leave the lock free for long enough that a waiting move gets it."""
    time.sleep(2 * LOOK_MILLISECONDS / 1000)


@contextmanager
def asking_often() -> Iterator[None]:
    """Have this thread ask for the lock every moment. Enter it before the thread has connected."""
    ours = connections["default"]

    def shorten_the_wait(connection: Any, **_: Any) -> None:
        if connection is ours and ours.vendor == "sqlite":
            with ours.cursor() as cursor:
                cursor.execute(f"PRAGMA busy_timeout={LOOK_MILLISECONDS}")

    connection_created.connect(shorten_the_wait)  # Weakly, so it lasts as long as this block.
    with ours.execute_wrapper(_ask_again):
        yield


def _ask_again(
    run: Callable[..., Any], statement: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    """Repeat a statement that found the lock taken. Of `many`, some may have been done already."""
    began_at = time.monotonic()
    while True:
        try:
            return run(statement, params, many, context)
        except OperationalError as error:
            if many or getattr(error.__cause__, "sqlite_errorname", "") not in _TAKEN:
                raise
            options = context["connection"].settings_dict["OPTIONS"]
            if time.monotonic() - began_at > options["timeout"]:
                raise
