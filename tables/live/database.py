"""The threads on which sockets use the database.

SQLite has one writer, so one thread serves it, and commits together whatever has queued up
meanwhile: one flush to disk then covers many actions. Each action is a single statement or has a
savepoint, so its failure is its own, and nobody hears of any until the commit. PostgreSQL gets
several threads and no grouping, since a transaction that locked many rooms could deadlock.
"""

import asyncio
import queue
import threading
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from django.db import Error, OperationalError, connection, transaction

from common import sql, write_lock
from tables.actions import outages

P = ParamSpec("P")
T = TypeVar("T")
MOST_IN_A_COMMIT = 32
MOST_OF_A_CROWD = 4
POSTGRESQL_THREADS = 4
IDLE_SECONDS = 1
MOST_SECONDS_TO_SHOW = 0.1


@dataclass
class _Call:
    work: Callable[[], Any]
    future: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None

    def run(self) -> None:
        try:
            self.result = self.work()
        except BaseException as error:
            self.error = _for_a_future(error)

    def answer(self) -> None:
        if self.future.cancelled():
            return
        if self.error:
            self.future.set_exception(self.error)
        else:
            self.future.set_result(self.result)


def _for_a_future(error: BaseException) -> Exception:
    """The error, wrapped if need be so that a future can carry it.

    A future refuses StopIteration, and an exit or a cancellation would end more than a call.
    """
    if isinstance(error, Exception) and not isinstance(error, StopIteration):
        return error
    wrapped = RuntimeError(f"A call on the database thread raised {type(error).__name__}.")
    wrapped.__cause__ = error
    return wrapped


_crowds: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore] = WeakKeyDictionary()


async def call(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _waiting().put(_Call(partial(function, *args, **kwargs), future))
    return await future


async def call_when_free(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Like `call`, but let only a few ahead of any move. For what sockets do in crowds."""
    loop = asyncio.get_running_loop()
    async with _crowds.setdefault(loop, asyncio.Semaphore(MOST_OF_A_CROWD)):
        return await call(function, *args, **kwargs)


@cache
def _waiting() -> queue.SimpleQueue[_Call]:
    calls: queue.SimpleQueue[_Call] = queue.SimpleQueue()
    for _ in range(POSTGRESQL_THREADS if sql.locks_rows() else 1):
        threading.Thread(target=_serve, args=[calls], name="database", daemon=True).start()
    return calls


@write_lock.asking_often()
def _serve(waiting: queue.SimpleQueue[_Call]) -> None:
    while True:
        calls = _next(waiting)
        if len(calls) == 1:
            calls[0].run()
        else:
            _run_together(calls)
        if any(isinstance(done.error, Error) for done in calls):
            _disconnect()
        if any(isinstance(done.error, outages.DATABASE_IS_DOWN) for done in calls):
            outages.note(outages.Sign.SAVE_FAILED)
        _answer(calls)


def _answer(calls: list[_Call]) -> None:
    """Hand each call its result, and after a shared commit wait while the event loop shows it.

    Python runs one thread at a time, and taking turns at every statement costs an eighth more.
    """
    for done in calls:
        with suppress(RuntimeError):  # Its loop has closed.
            done.future.get_loop().call_soon_threadsafe(done.answer)
    if len(calls) > 1 and (loop := calls[0].future.get_loop()).is_running():
        with suppress(RuntimeError):
            next_turn = asyncio.run_coroutine_threadsafe(asyncio.sleep(0), loop)
            futures.wait([next_turn], MOST_SECONDS_TO_SHOW)  # However it ends.


def _next(waiting: queue.SimpleQueue[_Call]) -> list[_Call]:
    if sql.locks_rows():
        with suppress(queue.Empty):
            return [waiting.get(timeout=IDLE_SECONDS)]
        _disconnect()  # Back to the pool, which checks a connection before lending it again.
        return [waiting.get()]
    first = waiting.get()
    return [first, *(waiting.get() for _ in range(min(waiting.qsize(), MOST_IN_A_COMMIT - 1)))]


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
