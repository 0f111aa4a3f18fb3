"""A trial save, for those who can wait for it and for those who cannot."""

import threading
import time

from django.db import Error, connection

from common import internals, sql

from .models import Trial

PATIENCE_SECONDS = 2
FRESH_SECONDS = 0.5


def save() -> None:
    """Make a trial write, which waits or raises just as a move would."""
    sql.add_to(Trial, "id", "count", [(1, 1)])


def _succeeds() -> bool:
    try:
        save()
    except Error:
        return False
    return True


class _Attempt(threading.Thread):
    """One trial save, in a thread that can be left waiting.

    A frozen disk or server never answers, and no time-out covers that.
    """

    def __init__(self) -> None:
        super().__init__(name="trial", daemon=True)
        self.began_at, self.has_saved = time.monotonic(), False

    def run(self) -> None:
        self.has_saved = _succeeds()
        connection.close()

    @property
    def age(self) -> float:
        return time.monotonic() - self.began_at


_latest: _Attempt | None = None
_turn = threading.Lock()


def can_save() -> bool:
    """Whether a trial save works, answered within 2 s. However many ask, one runs at a time."""
    global _latest
    if internals.is_in_transaction():  # Another thread would wait for this one.
        return _succeeds()
    with _turn:
        if _latest is None or not (_latest.is_alive() or _latest.age < FRESH_SECONDS):
            _latest = _Attempt()
            _latest.start()
        attempt = _latest
    attempt.join(max(PATIENCE_SECONDS - attempt.age, 0))
    return attempt.has_saved
