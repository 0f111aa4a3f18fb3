"""The two processes that do long work at a low priority. `niuniu.server.places` says which work."""

import logging
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")
log = logging.getLogger(__name__)
MOST_SECONDS = 30
HEARTBEAT_SECONDS = 0.5
FROZEN_SECONDS = 3


class Failed(Exception):
    pass


class Helper:
    """A process that starts with its first job, and does one at a time.

    If it dies or freezes, a new one is given its job. A job that takes too long fails.
    """

    def __init__(self, name: str) -> None:
        self._name, self._thread = name, ThreadPoolExecutor(1, name)
        self._process: Any = None

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        return self._thread.submit(self._run, partial(function, *arguments))

    def _run(self, job: Callable[[], T]) -> T:
        for _attempt in range(2):
            try:
                if self._process is None:
                    self._start()
                self._link.send(job)
                if not self._link.poll(MOST_SECONDS):
                    self._stop()
                    break
                result: T
                result, error = self._link.recv()
            except (EOFError, OSError):
                self._stop()
            else:
                if error:
                    raise Failed(error)
                return result
        raise Failed(f"The process for {self._name} died twice, or took over {MOST_SECONDS} s.")

    def _start(self) -> None:
        spawning = multiprocessing.get_context("spawn")
        (self._link, jobs), (heartbeats, to_server) = spawning.Pipe(), spawning.Pipe(duplex=False)
        process = spawning.Process(
            target=_work, args=(jobs, to_server), name=self._name, daemon=True
        )
        with jobs, to_server:
            process.start()
        self._process = process
        threading.Thread(
            target=_watch, args=(process, heartbeats), name="watch", daemon=True
        ).start()

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
        self._process = None


def _watch(process: Any, heartbeats: Any) -> None:
    with heartbeats, suppress(EOFError, OSError):
        patience: float = MOST_SECONDS  # For Python to start.
        while heartbeats.poll(patience):
            heartbeats.recv_bytes()
            patience = FROZEN_SECONDS
        log.error("The process for %s has frozen, and is replaced.", process.name)
        process.kill()
    process.join()


def _work(jobs: Any, to_server: Any) -> None:
    def beat() -> None:
        with suppress(OSError):  # The server has gone.
            while True:
                to_server.send_bytes(b".")
                time.sleep(HEARTBEAT_SECONDS)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches both, and is for the server.
    threading.Thread(target=beat, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(EOFError, OSError):
        while job := jobs.recv():
            try:
                jobs.send((job(), None))
            except Exception:
                jobs.send((None, traceback.format_exc()))


PAGES = Helper("pages")
BOTS = Helper("bots")
"""Apart, so that no bot's turn waits behind a page."""
