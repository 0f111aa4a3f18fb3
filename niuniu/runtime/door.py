"""Sockets are let in a few at a time.

After a restart every page asks at once. Served side by side, all would be ready only at the very
end, and on a slow machine all would have given up by then, and would be asking again.
"""

import asyncio
from typing import Any

AT_ONCE = 8
CONNECTION = "niuniu.connection"
"""In a socket's scope: Daphne's record of it."""


class Door:
    def __init__(self, application: Any) -> None:
        self._application, self._places = application, asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "websocket":
            await self._application(scope, receive, send)
            return
        await self._places.acquire()
        is_in_the_door = True

        def make_way() -> None:
            nonlocal is_in_the_door
            if is_in_the_door:
                is_in_the_door = False
                self._places.release()

        def send_and_make_way(message: Any) -> Any:
            make_way()
            return send(message)

        try:
            if not scope[CONNECTION].get("disconnected"):
                await self._application(scope, receive, send_and_make_way)
        finally:
            make_way()
