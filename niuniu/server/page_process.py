"""Costly pages are drawn one at a time by a second process, at a low priority.

Python runs one thread at a time, so in the server's own process every move would wait for them.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from common.costly import is_costly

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
        self._application, self._turn = application, asyncio.Lock()
        self._process: ProcessPoolExecutor | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope.get("method") == "GET" and is_costly(scope["path"]):
            async with self._turn:
                messages = await self._ask({name: scope[name] for name in _SCOPE})
            for message in messages:
                await send(message)
            if messages:
                return
        await self._application(scope, receive, send)

    async def _ask(self, scope: Any) -> list[Any]:
        """Nothing if the process has died. The next page starts another."""
        try:
            self._process = self._process or ProcessPoolExecutor(
                1, multiprocessing.get_context("spawn"), _set_up
            )
            return await asyncio.wrap_future(self._process.submit(_draw, scope))
        except (BrokenProcessPool, OSError):
            self._process = None
            return []
