"""Asking less and less often for a job that keeps failing for a reason of its own."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache

from .outages import DATABASE_IS_DOWN, noting_failed_saves

MOST_SECONDS = 60


@contextmanager
def counted(job: str) -> Iterator[None]:
    """Note a failure of the job in this block, and double its rest before the next try.

    An outage is no job's fault, and holds the clocks instead.
    """
    try:
        with noting_failed_saves():
            yield
    except DATABASE_IS_DOWN:
        raise
    except Exception:
        _, rested = cache.get(f"failed:{job}", (0, 0.5))
        seconds = min(2 * rested, MOST_SECONDS)
        cache.set(f"failed:{job}", (time.time(), seconds), timeout=seconds + MOST_SECONDS)
        raise


def is_resting(job: str) -> bool:
    failed_at, seconds = cache.get(f"failed:{job}", (0, 0))
    return bool(0 <= time.time() - failed_at < seconds)
