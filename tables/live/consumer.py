"""One member's socket at one table."""

import asyncio
import json
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import Any

from django.utils import translation
from django.utils.translation import gettext

from clubs.rewards.task_lines import Line
from common import broadcast
from common.direction import isolated
from common.errors import Forbidden, Refused
from common.layer import Message
from tables.actions import idle
from tables.actions.table import run
from tables.engine.table.commands import SetAway

from . import commands, database, messages
from .admission import Ticket, admit
from .close_codes import SHUT_OUT
from .open_rooms import open_rooms
from .screen import Screen
from .viewer import Viewer
from .watching import WatchingConsumer


class TableConsumer(WatchingConsumer):
    viewer: Viewer

    async def _come_in(self, undo: AsyncExitStack) -> bool:
        ticket = await database.call_when_free(admit, self.scope)
        if ticket is None or not undo.enter_context(open_rooms().place_for(ticket.user)):
            return False
        self._begin(ticket)
        await self._subscribe(
            undo,
            ticket.room,
            broadcast.user_group(ticket.user),
            broadcast.member_group(ticket.member),
            broadcast.club_group(ticket.club),
        )
        self.sockets.members += (self,)
        undo.callback(self._leave_the_members)
        await self._reread_viewer()
        await self._watch(undo, ticket.reload)
        return True

    def _begin(self, ticket: Ticket) -> None:
        self.language, self._screen = ticket.language, Screen(ticket.language)
        self._sender = messages.Sender(ticket.room, ticket.member)
        self.member_id, self.session_key = ticket.member, ticket.session_key
        self.user_id, self._is_returning, self._use_noted_at = ticket.user, False, 0.0
        self._reading, self._changes, self._changes_read = asyncio.Lock(), 0, 0

    def _leave_the_members(self) -> None:
        self.sockets.members = tuple(each for each in self.sockets.members if each is not self)

    def _depart(self) -> None:
        super()._depart()
        if self._is_host or self.sockets.scene.table.find(self.member_id):
            # If they have another tab open, on any process, it sees this and takes it back.
            open_rooms().hub.spawn(self._set_away(away=True))

    @property
    def _is_host(self) -> bool:
        return self.sockets.room.host == self.member_id

    async def _set_away(self, *, away: bool) -> None:
        await database.call_when_free(
            run, self._sender.room, SetAway(self.member_id, away, self._is_host)
        )

    async def _obey(self, message: dict[str, Any]) -> str | None:
        if message["type"] == "beginner":  # It concerns this socket alone, and nothing is stored.
            if not isinstance(on := message.get("on"), bool):
                raise Refused("That message has no usable “%(field)s”.", field="on")
            self._screen.set_beginner(on=on)
            await self.refresh()
            return None
        command = messages.bind(message, self._sender)
        if abs(time.time() - self._use_noted_at) > idle.PRECISION.total_seconds():
            await database.call(idle.note_use, self._sender.room)
            self._use_noted_at = time.time()
        async with open_rooms().turns[self.user_id]:
            notice = await database.call(command)
        if message["type"] in commands.PACED_BY_THE_GAME:
            self._allowance.refund()
        return notice

    async def refresh(self) -> None:
        sockets, viewer = self.sockets, self.viewer
        if not sockets.admits(viewer):
            await self.shut(SHUT_OUT)
            return
        may_watch = sockets.lets_watch(viewer)
        scene = sockets.scene if may_watch else sockets.veiled_scene()
        await self._send_text(self._screen.update(sockets.version, scene, viewer))
        self._listen(may=may_watch)
        self._say_present()

    def _say_present(self) -> None:
        table = self.sockets.scene.table
        seat, is_awaited = table.find(self.member_id), table.host_is_gone or table.host_due_at
        is_missed = (seat and seat.away) or (is_awaited and self._is_host)
        if is_missed and not self._is_returning:
            self._is_returning = True
            open_rooms().hub.spawn(self._come_back())

    async def _come_back(self) -> None:
        try:
            await self._set_away(away=False)
        finally:
            self._is_returning = False

    async def _hear(self, message: Message) -> None:
        match message["type"]:
            case "member_changed":
                open_rooms().hub.spawn(self._reread_viewer())
            case "member_gone":
                await self.shut(SHUT_OUT)
            case "signed_out" if message["session"] in (None, self.session_key):
                await self.shut(SHUT_OUT)
            case "nights":
                await self._send_text('{"type":"nights"}')
            case "befriended" if self._is_listening:
                await self._send_friend_notice(message["name"], accepted=message["accepted"])

    async def _send_friend_notice(self, name: str, *, accepted: bool) -> None:
        with translation.override(self.language):
            text = (
                gettext("%(name)s is now your friend.")
                if accepted
                else gettext("%(name)s asked to be your friend. Tap their seat to accept.")
            )
        await self._send_text(
            json.dumps({"type": "notice", "text": text % {"name": isolated(name)}})
        )

    def take_tasks(self, lines: tuple[Line, ...]) -> None:
        if self._changes_read:  # Otherwise the first reading is still under way.
            self.viewer = replace(self.viewer, tasks=lines)
        self._changes += 1

    async def _reread_viewer(self) -> None:
        """Read until no news has come meanwhile, since an older reading would undo it."""
        self._changes += 1
        try:
            async with self._reading:
                while self._changes_read < (changes := self._changes):
                    viewer = await open_rooms().viewer(self.member_id, self._sender.room)
                    if changes == self._changes:
                        self.viewer, self._changes_read = viewer, changes
        except Forbidden:
            await self.shut(SHUT_OUT)
            return
        if self in self.sockets.watchers:
            await self.refresh()
