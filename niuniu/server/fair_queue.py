"""A bounded queue in which people take turns, however much each has asked for."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager


class Full(Exception):
    pass


class FairQueue:
    def __init__(self, most: int, most_each: int) -> None:
        self._most, self._most_each = most, most_each
        self._lines: dict[Hashable, deque[asyncio.Event]] = {}
        """The first of the first line has the turn."""

    @asynccontextmanager
    async def turn(self, who: Hashable) -> AsyncIterator[None]:
        is_full = sum(map(len, self._lines.values())) >= self._most
        if is_full or len(self._lines.get(who, ())) >= self._most_each:
            raise Full
        line = self._lines.setdefault(who, deque())
        line.append(mine := asyncio.Event())
        self._call_the_first()
        try:
            await mine.wait()
            yield
        finally:
            line.remove(mine)
            if mine.is_set() or not line:
                del self._lines[who]
            if line:
                self._lines[who] = line  # After a turn, behind everyone else.
            self._call_the_first()

    def _call_the_first(self) -> None:
        if self._lines:
            next(iter(self._lines.values()))[0].set()
