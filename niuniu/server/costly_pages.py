"""The way of a page that is marked `@costly` to the pool, and of its answer back.

A download is drawn a piece at a time, as it is read, and other pages take turns in between.
"""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache
from itertools import count
from typing import Any

from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.db import Error
from django.http import HttpRequest

from common import pool
from niuniu import errors

log = logging.getLogger(__name__)
MOST_WAITING = 512
CROWDED_FROM = 128
MOST_FOR_ONE_PERSON = 24
MOST_IN_A_CROWD = 2
"""So a few who ask for all that they may still leave room for everyone else."""
PIECE_SECONDS = 0.05
PIECE_BYTES = 256 * 1024
_SCOPE = ("type", "method", "scheme", "path", "query_string", "headers", "client", "server")
_numbers = count()


class CostlyPages:
    def __init__(self) -> None:
        self._asked: Counter[int | str] = Counter()
        self._turn = asyncio.Lock()
        self._turn_of: defaultdict[int | str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """Only one of a person's pages waits for the turn, so people take it in rotation."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        who = await _who_asks(scope)
        waiting = self._asked.total()
        share = MOST_FOR_ONE_PERSON if waiting < CROWDED_FROM else MOST_IN_A_CROWD
        if waiting >= MOST_WAITING or self._asked[who] >= share:
            await _refuse(scope, send)
            return
        self._asked[who] += 1
        gone = asyncio.create_task(_until_gone(receive))
        try:
            await self._answer(who, {name: scope[name] for name in _SCOPE}, gone, send)
        finally:
            gone.cancel()
            self._asked[who] -= 1
            if not self._asked[who]:
                del self._asked[who]
                self._turn_of.pop(who, None)

    async def _answer(
        self, who: int | str, scope: Any, gone: asyncio.Task[None], send: Any
    ) -> None:
        number, messages, piece = next(_numbers), list[Any](), None
        try:
            while not _is_whole(messages):
                async with self._turn_of[who], self._turn:
                    if gone.done():
                        return
                    piece = pool.PAGES.submit(_draw, number, None if messages else scope)
                    messages = await asyncio.wrap_future(piece)
                for message in messages:
                    await send(message)
        except pool.Failed as failure:
            if messages:
                raise  # The connection is cut, so that half a file does not pass for the whole.
            log.error("A costly page failed. %s", failure)
            await _refuse(scope, send)
        finally:
            if piece and not _is_whole(messages):
                pool.PAGES.submit(_abandon, number)


def _is_whole(messages: list[Any]) -> bool:
    return any(each["type"].endswith("body") and not each.get("more_body") for each in messages)


async def _until_gone(receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _who_asks(scope: Any) -> int | str:
    """Who sent the request: their user id, or else their address."""
    from common import limits  # The pool imports this module before Django.
    from tables.live import admission, database

    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    with suppress(Error):
        if cookie := headers.get(b"cookie"):
            user, _session_key = await database.call_when_free(admission.signed_in_by, cookie)
            if user.pk:
                return int(user.pk)
    request, peer = HttpRequest(), str(scope["client"][0])
    request.META = {
        "REMOTE_ADDR": peer,
        "HTTP_X_FORWARDED_FOR": headers.get(b"x-forwarded-for", ""),
    }
    with suppress(ImproperlyConfigured, PermissionDenied, ValueError):  # The page itself says so.
        return limits.address(request)
    return peer


async def _refuse(scope: Any, send: Any) -> None:
    page = errors.too_busy(scope["headers"])
    headers = [(name.encode(), value.encode()) for name, value in page.items()]
    await send({"type": "http.response.start", "status": page.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": page.content})


# The rest runs in the pool.


class _Drawing:
    def __init__(self, scope: Any) -> None:
        from niuniu.asgi import http

        self._asked: asyncio.Queue[Any] = asyncio.Queue()
        self._said: asyncio.Queue[Any] = asyncio.Queue(1)
        self._asked.put_nowait({"type": "http.request"})
        self._task = _loop().create_task(http(scope, self._asked.get, self._said.put))

    async def piece(self) -> list[Any]:
        messages, size, until = list[Any](), 0, time.monotonic() + PIECE_SECONDS
        while not _is_whole(messages[-1:]):
            if size > PIECE_BYTES or (size and time.monotonic() > until):
                return messages
            message = asyncio.create_task(self._said.get())
            await asyncio.wait([message, self._task], return_when=asyncio.FIRST_COMPLETED)
            if self._task.done():
                self._task.result()  # It raises if a download has failed.
            messages.append(await message)
            size += len(messages[-1].get("body", b""))
        await self._task
        return messages

    async def abandon(self) -> None:
        self._asked.put_nowait({"type": "http.disconnect"})
        await self._task


_unfinished: dict[int, _Drawing] = {}
_loop = cache(asyncio.new_event_loop)


def _draw(number: int, scope: Any) -> list[Any]:
    drawing = _Drawing(scope) if scope else _unfinished.pop(number)
    if not _is_whole(messages := _loop().run_until_complete(drawing.piece())):
        _unfinished[number] = drawing
    return messages


def _abandon(number: int) -> None:
    if drawing := _unfinished.pop(number, None):
        _loop().run_until_complete(drawing.abandon())
