"""The threads on which sockets use the database.

SQLite has one writer, so one thread serves it, and commits together whatever has queued up
meanwhile: one flush to disk then covers many actions. Each action is a single statement or has a
savepoint, so its failure is its own, and nobody hears of any until the commit. PostgreSQL gets
several threads and no grouping, since a transaction that locked many rooms could deadlock.
"""

import asyncio
import queue
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import cycle
from typing import Any, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from django.db import Error, OperationalError, connection, transaction

from common import sql
from tables.actions import outages

P = ParamSpec("P")
T = TypeVar("T")
MOST_IN_A_COMMIT = 32
UNHURRIED_IN_A_COMMIT = 4
POSTGRESQL_THREADS = 4
IDLE_SECONDS = 1
RESTING_TURNS = 10
"""Turns of the event loop after a shared commit: enough to show it, and read what has come in.

Python runs one thread at a time, so working alongside the loop gains nothing, and passing the
interpreter to and fro at every system call would cost a fifth more CPU.
"""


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
    """A future refuses StopIteration, and an exit or a cancellation would end more than a call."""
    if isinstance(error, Exception) and not isinstance(error, StopIteration):
        return error
    wrapped = RuntimeError(f"A call on the database thread raised {type(error).__name__}.")
    wrapped.__cause__ = error
    return wrapped


_Batch = tuple[list[_Call], Callable[[], object]]
"""The calls, and what tells their event loop that they have been run."""


class _CallQueue:
    """Where one event loop's calls wait for a thread."""

    def __init__(self) -> None:
        self.moves: deque[_Call] = deque()
        self.unhurried: deque[_Call] = deque()
        self._turns = cycle([(self.moves, self.unhurried), (self.unhurried, self.moves)])
        self._free_threads = _threads()

    def add(self, line: deque[_Call], work: Callable[[], T]) -> asyncio.Future[T]:
        loop = asyncio.get_running_loop()
        line.append(added := _Call(work, loop.create_future()))
        loop.call_soon(self._hand_over)
        return added.future

    def _hand_over(self) -> None:
        if (self.moves or self.unhurried) and self._free_threads:
            self._free_threads -= 1
            calls, loop = self._next_calls(), asyncio.get_running_loop()
            _batches().put((calls, partial(loop.call_soon_threadsafe, self._take_back, calls)))

    def _next_calls(self) -> list[_Call]:
        if sql.locks_rows():
            first, second = next(self._turns)
            return [(first or second).popleft()]
        shares = (self.moves, MOST_IN_A_COMMIT), (self.unhurried, UNHURRIED_IN_A_COMMIT)
        return [line.popleft() for line, most in shares for _ in range(min(len(line), most))]

    def _take_back(self, calls: list[_Call]) -> None:
        for done in calls:
            done.answer()
        self._rest(RESTING_TURNS if len(calls) > 1 else 0)

    def _rest(self, turns: int) -> None:
        if turns:
            asyncio.get_running_loop().call_soon(self._rest, turns - 1)
        else:
            self._free_threads += 1
            self._hand_over()


_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, _CallQueue] = WeakKeyDictionary()


def _call_queue() -> _CallQueue:
    loop = asyncio.get_running_loop()
    if loop not in _queues:
        _queues[loop] = _CallQueue()
    return _queues[loop]


async def call(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    calls = _call_queue()
    return await calls.add(calls.moves, partial(function, *args, **kwargs))


async def call_when_free(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """A call that moves may overtake. Sockets come and go in crowds, and each makes several."""
    calls = _call_queue()
    return await calls.add(calls.unhurried, partial(function, *args, **kwargs))


def _threads() -> int:
    return POSTGRESQL_THREADS if sql.locks_rows() else 1


@cache
def _batches() -> queue.SimpleQueue[_Batch]:
    batches: queue.SimpleQueue[_Batch] = queue.SimpleQueue()
    for _ in range(_threads()):
        threading.Thread(target=_serve, args=[batches], name="database", daemon=True).start()
    return batches


def _serve(batches: queue.SimpleQueue[_Batch]) -> None:
    while True:
        calls, report = _next(batches)
        if len(calls) == 1:
            calls[0].run()
        else:
            _run_together(calls)
        if any(isinstance(done.error, Error) for done in calls):
            _disconnect()
        if any(isinstance(done.error, outages.DATABASE_IS_DOWN) for done in calls):
            outages.note(outages.Sign.SAVE_FAILED)
        with suppress(RuntimeError):  # Its loop has closed.
            report()


def _next(batches: queue.SimpleQueue[_Batch]) -> _Batch:
    if sql.locks_rows():
        with suppress(queue.Empty):
            return batches.get(timeout=IDLE_SECONDS)
        _disconnect()  # Back to the pool, which checks a connection before lending it again.
    return batches.get()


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
