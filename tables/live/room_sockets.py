"""The sockets of this process that are watching one room."""

import asyncio
from typing import Protocol

from clubs.rewards.task_lines import Line, Terms
from common.layer import Message
from tables.actions import states
from tables.engine import values
from tables.engine.table.state import Table

from . import database
from .hub import Hub
from .scene import Scene
from .viewer import RoomInfo, Viewer, read_room, version_of


class Watcher(Protocol):
    async def refresh(self) -> None: ...
    async def relay(self, message: Message) -> None: ...
    async def beat(self) -> None: ...
    async def shut(self, code: int) -> None: ...


class MemberWatcher(Watcher, Protocol):
    member_id: int
    user_id: int
    session_key: str

    def take_tasks(self, lines: tuple[Line, ...]) -> None: ...


class RoomSockets:
    room: RoomInfo
    scene: Scene

    def __init__(self, hub: Hub, room_id: int) -> None:
        self.room_id = room_id
        self.version = -1
        self.watchers: tuple[Watcher, ...] = ()
        self.members: tuple[MemberWatcher, ...] = ()
        """The sockets of those who are someone, as a TV is not, from before they are accepted."""
        self._hub, self._catching_up = hub, asyncio.Lock()

    async def hear(self, message: Message) -> None:
        if message["type"] != "table":
            for watcher in self.watchers:
                await watcher.relay(message)
            return
        for member_id, lines in message["tasks"]:
            self._take_tasks(member_id, lines)
        state = states.parse(message["row"])
        if self.version < 0 or state.revision > self.room.revision:
            self._hub.spawn(self.reload())
        elif state.version > self.version:
            await self._show(state.version, state.table)

    async def reload(self) -> None:
        version, room, state = await database.call_when_free(read_room, self.room_id)
        if version > self.version:
            self.room = room
            await self._show(version, states.table_in(self.room_id, state))

    async def catch_up(self) -> None:
        """Read the room again if it is behind. Most who arrive find it kept fresh by others."""
        async with self._catching_up:
            if (
                self.version < 0
                or await database.call_when_free(version_of, self.room_id) > self.version
            ):
                await self.reload()

    def admits(self, viewer: Viewer) -> bool:
        room = self.room
        return not room.locked or room.authority_of(viewer, self.scene.table).is_admitted

    def lets_watch(self, viewer: Viewer) -> bool:
        room = self.room
        return room.allows_spectators or room.authority_of(viewer, self.scene.table).may_watch

    def veiled_scene(self) -> Scene:
        """The scene for one who may not watch. They see the seats, to take one."""
        table = values.replace(self.scene.table, hand=None, deadline=None, poll=None)
        return Scene(
            values.replace(table, scores=(), final=(), departed=()), None, self.room, is_veiled=True
        )

    async def _show(self, version: int, table: Table) -> None:
        self.scene = Scene(table, self.scene if self.version >= 0 else None, self.room)
        self.version = version
        for watcher in self.watchers:
            await watcher.refresh()

    def _take_tasks(self, member_id: int, lines: list[Line]) -> None:
        # Redis delivers them as nested lists.
        tasks = tuple(
            line if type(line) is Line else Line(Terms(*line[0]), *line[1:]) for line in lines
        )
        for watcher in self.members:
            if watcher.member_id == member_id:
                watcher.take_tasks(tasks)
