"""A Celery worker and beat, in threads of this process or as processes of their own."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from celery.beat import EmbeddedService, Scheduler
from django.conf import settings

from common.saving import trials
from niuniu.celery import app
from niuniu.ops import sqlite_file
from tables.actions import outages
from tables.jobs import sweep

log = logging.getLogger(__name__)


def _worker() -> Any:
    return app.WorkController(
        pool_cls="solo",
        concurrency=1,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )


def run_worker() -> None:
    app.set_current()
    _worker().start()


class _Scheduler(Scheduler):
    """Unlike the default, it keeps no file."""

    def adjust(self, n: Any, drift: float = 0) -> Any:
        """Leave the wait as it is. Celery would wake 10 ms before each job, and spin until then."""
        return n


def _beat() -> Any:
    return EmbeddedService(app, thread=True, scheduler_cls=_Scheduler)


def run_beat() -> None:
    _beat().run()


def start_in_threads() -> Callable[[], None]:
    """Start the worker and beat as daemon threads. Returns what stops beat, and so every clock.

    A job that is cut off rolls back, and the next sweep asks for it again. All is made before any
    thread starts: Celery imports its parts on first use, and two threads that do so can deadlock.
    """
    worker, beat = _worker(), _beat()
    if not settings.SCALE_OUT:
        sweep.delay()
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    beat.start()
    sqlite_file.start_in_thread()
    return lambda: beat.service.stop()


def wait_for_first_sweep(seconds: float = 3) -> None:
    # So that a server which says that it is ready is also healthy.
    give_up_at = time.monotonic() + seconds
    while outages.seconds_since(outages.Sign.SWEPT) > seconds and time.monotonic() < give_up_at:
        time.sleep(0.02)


def start_web_heartbeat() -> None:
    """Tell the sweep, wherever it runs, that players can reach their tables and be saved."""

    def keep_telling() -> None:
        told_at = 0.0
        while True:
            if not trials.can_save():
                outages.note(outages.Sign.SAVE_FAILED)
            if abs(time.time() - told_at) > outages.OUTAGE_SECONDS:
                outages.note(outages.Sign.WEB_WAS_DOWN)
            if outages.note(outages.Sign.WEB_IS_UP):
                told_at = time.time()
            else:
                log.warning("Redis cannot be reached.")
            time.sleep(1)

    threading.Thread(target=keep_telling, name="heartbeat", daemon=True).start()
