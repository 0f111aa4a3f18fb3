"""Sockets are let in a few at a time.

After a restart every page asks at once. Served side by side, all would be ready only at the very
end, and on a slow machine all would have given up by then, and would be asking again.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

AT_ONCE = 8
SLOW_SECONDS = 2
HAS_GONE = "niuniu.has_gone"
"""In a socket's scope: a function that says whether its browser has given up."""


class SocketQueue:
    def __init__(self, application: Any, on_slow: Callable[[], object]) -> None:
        """`on_slow` is called in a thread, again and again, while anyone has waited long."""
        self._application, self._places = application, asyncio.Semaphore(AT_ONCE)
        self._on_slow = on_slow
        self._waiting_since: dict[object, float] = {}
        self._watching: asyncio.Task[None] | None = None

    async def _watch(self) -> None:
        while self._waiting_since:
            if time.monotonic() - next(iter(self._waiting_since.values())) > SLOW_SECONDS:
                await asyncio.to_thread(self._on_slow)
            await asyncio.sleep(0.5)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "websocket":
            await self._application(scope, receive, send)
            return
        self._waiting_since[visit := object()] = time.monotonic()
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        with ExitStack() as turn:
            turn.callback(self._waiting_since.pop, visit)
            await self._places.acquire()
            turn.callback(self._places.release)

            def send_and_make_way(message: Any) -> Any:
                if visit in self._waiting_since:
                    turn.close()
                return send(message)

            if not scope[HAS_GONE]():
                await self._application(scope, receive, send_and_make_way)
