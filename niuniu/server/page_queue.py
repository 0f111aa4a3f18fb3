"""Pages are drawn a few at a time, and passwords are hashed in a queue of their own.

Each request has a thread, and a table would wait for the processor behind all of them. The queue
is outside Django, so a request that waits holds no thread and no database connection.
"""

import asyncio
import os
from contextlib import ExitStack
from typing import Any

PAGES_AT_ONCE = 2
PASSWORDS_AT_ONCE = min(max((os.cpu_count() or 1) - 1, 1), 4)
"""A hash takes a whole core for half a second, and one core is kept for the tables."""
PAGE_SECONDS = 0.25
PASSWORD_SECONDS = 3
"""After so long a request is taken to be waiting, as for mail, and the next one is let in."""
_UNQUEUED = ("/static/", "/healthz")
_TAKES_PASSWORDS = ("/accounts/", "/me/keep/", "/me/delete/")


class PageQueue:
    def __init__(self, application: Any) -> None:
        self._application = application
        self._pages = asyncio.Semaphore(PAGES_AT_ONCE), PAGE_SECONDS
        self._passwords = asyncio.Semaphore(PASSWORDS_AT_ONCE), PASSWORD_SECONDS

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http" or scope["path"].startswith(_UNQUEUED):
            await self._application(scope, receive, send)
            return
        hashes = scope["method"] == "POST" and scope["path"].startswith(_TAKES_PASSWORDS)
        places, seconds = self._passwords if hashes else self._pages
        await places.acquire()
        with ExitStack() as place:
            place.callback(places.release)
            place.callback(asyncio.get_running_loop().call_later(seconds, place.close).cancel)
            await self._application(scope, receive, send)
