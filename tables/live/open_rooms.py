"""Every audience in this process, and the rounds that repair whatever a broadcast missed."""

import asyncio
import itertools
import logging
from collections import Counter
from weakref import WeakKeyDictionary

from django.contrib.sessions.models import Session
from django.utils import timezone

from clubs.models import Member
from common import broadcast, sql

from . import database
from .close_codes import SHUT_OUT
from .hub import Hub
from .room_sockets import Audience, Watcher

log = logging.getLogger(__name__)
ROUND_SECONDS = 2
ROUNDS_PER_ROLL_CALL = 15
_venues: WeakKeyDictionary[asyncio.AbstractEventLoop, "Venue"] = WeakKeyDictionary()


def venue() -> "Venue":
    loop = asyncio.get_running_loop()
    if loop not in _venues:
        _venues[loop] = Venue()
    return _venues[loop]


class Venue:
    def __init__(self) -> None:
        self.hub = Hub()
        self._audiences: dict[int, Audience] = {}
        self._head_count: Counter[int] = Counter()
        self._door = asyncio.Lock()
        self.hub.spawn(self._do_rounds())

    async def enter(self, room_id: int) -> Audience:
        """Each call that returns must be matched by a call of `leave`."""
        async with self._door:
            if room_id not in self._audiences:
                audience = Audience(self.hub, room_id)
                await self.hub.listen(broadcast.room_group(room_id), audience.hear)
                self._audiences[room_id] = audience
            self._head_count[room_id] += 1
            return self._audiences[room_id]

    async def leave(self, audience: Audience) -> None:
        async with self._door:
            self._head_count[audience.room_id] -= 1
            if not self._head_count[audience.room_id]:
                del self._head_count[audience.room_id], self._audiences[audience.room_id]
                await self.hub.ignore(broadcast.room_group(audience.room_id), audience.hear)

    async def _do_rounds(self) -> None:
        for number in itertools.count(1):
            await asyncio.sleep(ROUND_SECONDS)
            try:
                await self.catch_up()
                if number % ROUNDS_PER_ROLL_CALL == 0:
                    await self.call_roll()
            except Exception as error:
                log.warning("Live tables could not be checked against the database: %r", error)

    def _watchers(self) -> list[Watcher]:
        return [watcher for audience in self._audiences.values() for watcher in audience.watchers]

    async def catch_up(self) -> None:
        if not self._audiences:
            return
        rooms = list(self._audiences)
        query = f"SELECT id, version FROM tables_room WHERE id IN ({sql.marks(len(rooms))})"
        for room_id, version in await database.call(sql.fetch, query, *rooms):
            if (audience := self._audiences.get(room_id)) and audience.version < version:
                self.hub.spawn(audience.reload())
        for watcher in self._watchers():
            await watcher.beat()

    async def call_roll(self) -> None:
        """Close the sockets of those who were removed or signed out, in case the news was lost."""
        if watchers := self._watchers():
            members, sessions = await database.call(_still_good, watchers)
            for watcher in watchers:
                is_member = (watcher.member_id, watcher.user_id) in members
                if not is_member or watcher.session_key not in sessions:
                    await watcher.shut(SHUT_OUT)


def _still_good(watchers: list[Watcher]) -> tuple[set[tuple[int, int]], set[str]]:
    members = Member.objects.filter(
        pk__in={w.member_id for w in watchers}, status=Member.Status.ACTIVE, user__is_active=True
    )
    sessions = Session.objects.filter(
        pk__in={w.session_key for w in watchers}, expire_date__gt=timezone.now()
    )
    return set(members.values_list("pk", "user")), set(sessions.values_list("pk", flat=True))
