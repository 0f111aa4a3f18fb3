"""Costly pages are drawn one at a time by a second process, at a low priority.

Python runs one thread at a time, so in the server's own process every move would wait for them.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any

from django.db import Error

from common.costly import is_costly
from niuniu import errors
from niuniu.middleware import privacy

from .fair_queue import FairQueue, Full

log = logging.getLogger(__name__)
MOST_WAITING = 128
MOST_FOR_ONE_PERSON = 24
MOST_SECONDS = 30
_SCOPE = ("type", "method", "scheme", "path", "query_string", "headers", "client", "server")


def lower_priority() -> None:
    if hasattr(os, "nice"):
        os.nice(10)


def _set_up() -> None:
    def end_with_the_server() -> None:
        server = multiprocessing.parent_process()
        assert server is not None
        server.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches both, and is for the server.
    threading.Thread(target=end_with_the_server, daemon=True).start()
    lower_priority()


def _draw(scope: Any) -> list[Any]:
    from niuniu.asgi import http

    async def answer() -> list[Any]:
        asked: asyncio.Queue[Any] = asyncio.Queue()
        said: asyncio.Queue[Any] = asyncio.Queue()
        asked.put_nowait({"type": "http.request"})
        await http(scope, asked.get, said.put)
        return [said.get_nowait() for _ in range(said.qsize())]

    return asyncio.run(answer())


class PageProcess:
    """Sends costly pages to the second process, and all else on to the application.

    The process starts with the first such page, so a server that draws none pays nothing.
    """

    def __init__(self, application: Any) -> None:
        self._application, self._queue = application, FairQueue(MOST_WAITING, MOST_FOR_ONE_PERSON)
        self._process: ProcessPoolExecutor | None = None
        self._unfinished: set[asyncio.Task[list[Any]]] = set()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope.get("method") not in ("GET", "HEAD") or not is_costly(scope["path"]):
            await self._application(scope, receive, send)
            return
        # It goes on if the visitor gives up, or its time limit would go with them.
        self._unfinished.add(answering := asyncio.create_task(self._in_turn(scope)))
        answering.add_done_callback(self._unfinished.discard)
        messages = await asyncio.shield(answering)
        for message in messages:
            await send(message)
        if not messages:
            await self._application(scope, receive, send)

    async def _in_turn(self, scope: Any) -> list[Any]:
        try:
            async with self._queue.turn(await _who_asks(scope)):
                return await self._ask({name: scope[name] for name in _SCOPE})
        except (Full, TimeoutError):
            return _refusal(scope)

    async def _ask(self, scope: Any) -> list[Any]:
        """Nothing if the process has died. The next page then starts another."""
        try:
            self._process = self._process or ProcessPoolExecutor(
                1, multiprocessing.get_context("spawn"), _set_up
            )
            async with asyncio.timeout(MOST_SECONDS):
                return await asyncio.wrap_future(self._process.submit(_draw, scope))
        except TimeoutError:
            log.error("A costly page took over %s s, so its process is replaced.", MOST_SECONDS)
            for child in multiprocessing.active_children():
                child.kill()
            self._process = None
            raise
        except (BrokenProcessPool, OSError):
            self._process = None
            return []


def _header(scope: Any, name: bytes) -> str:
    return str(dict(scope["headers"]).get(name, b"").decode("latin-1"))


async def _who_asks(scope: Any) -> int | None:
    """Everyone who is not signed in counts as one."""
    from tables.live import admission, database  # The second process imports this before Django.

    with suppress(Error):
        if cookie := _header(scope, b"cookie"):
            user, _session_key = await database.call_when_free(admission.signed_in_by, cookie)
            return user.pk
    return None


def _refusal(scope: Any) -> list[Any]:
    page = errors.too_busy(_header(scope, b"cookie"), _header(scope, b"accept-language"))
    page["Retry-After"] = "2"
    privacy.make_private(page)
    headers = [(name.encode(), value.encode()) for name, value in page.items()]
    return [
        {"type": "http.response.start", "status": page.status_code, "headers": headers},
        {"type": "http.response.body", "body": page.content},
    ]
