"""The threads on which sockets use the database.

SQLite has one writer, so one thread serves it, and commits together whatever has queued up
meanwhile: one flush to disk then covers many actions. Each action keeps a savepoint of its own,
and nobody hears of any until the commit. PostgreSQL gets several threads and no grouping, since
a transaction that locked many rooms could deadlock.
"""

import asyncio
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, ParamSpec, TypeVar

from django.db import Error, OperationalError, connection, transaction

from common import sql

P = ParamSpec("P")
T = TypeVar("T")
MOST_IN_A_COMMIT = 32
POSTGRESQL_THREADS = 4
IDLE_SECONDS = 1


@dataclass
class _Call:
    work: Callable[[], Any]
    future: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None

    def run(self) -> None:
        try:
            self.result = self.work()
        except Exception as error:
            self.error = error

    def answer(self) -> None:
        if self.future.cancelled():
            return
        if self.error:
            self.future.set_exception(self.error)
        else:
            self.future.set_result(self.result)


async def call(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _queue().put(_Call(partial(function, *args, **kwargs), future))
    return await future


@cache
def _queue() -> queue.SimpleQueue[_Call]:
    calls: queue.SimpleQueue[_Call] = queue.SimpleQueue()
    for _ in range(POSTGRESQL_THREADS if sql.locks_rows() else 1):
        threading.Thread(target=_serve, args=[calls], name="database", daemon=True).start()
    return calls


def _serve(calls: queue.SimpleQueue[_Call]) -> None:
    while True:
        batch = [_next(calls)]
        while not sql.locks_rows() and len(batch) < MOST_IN_A_COMMIT and not calls.empty():
            batch.append(calls.get())
        if len(batch) == 1:
            batch[0].run()
        else:
            _run_together(batch)
        if any(isinstance(done.error, Error) for done in batch):
            _disconnect()
        for done in batch:
            with suppress(RuntimeError):  # Its loop has closed.
                done.future.get_loop().call_soon_threadsafe(done.answer)


def _next(calls: queue.SimpleQueue[_Call]) -> _Call:
    if sql.locks_rows():
        with suppress(queue.Empty):
            return calls.get(timeout=IDLE_SECONDS)
        _disconnect()  # Back to the pool, which checks a connection before lending it again.
    return calls.get()


def _disconnect() -> None:
    with suppress(Error):
        connection.close()


def _run_together(batch: list[_Call]) -> None:
    # A full disk can roll the whole transaction back from inside one call, and Django then
    # leaves the block without raising. So only the commit hook proves a commit.
    committed = threading.Event()
    failure: Exception = OperationalError("The transaction was rolled back.")
    try:
        with transaction.atomic():
            transaction.on_commit(committed.set)
            for each in batch:
                each.run()
    except Exception as error:
        failure = error
    if not committed.is_set():
        for each in batch:
            each.error = failure
