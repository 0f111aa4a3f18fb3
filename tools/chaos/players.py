"""The players of the fault run. They reconnect, repeat themselves, and note what was confirmed."""

import asyncio
import itertools
import json
import random
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from tools.harness.moves import DEEP_STACKS, Message, next_move, socket_address

THINKING_SECONDS = 0.4
RETRY_SECONDS = 0.7
_CLAIM = re.compile(r"""data-send='(\{"type":"claim".*?\})'""")


@dataclass
class Diary:
    rooms: set[int] = field(default_factory=set)
    members: set[int] = field(default_factory=set)
    confirmed: list[tuple[int, int, Message]] = field(default_factory=list)
    """Room, member and message."""
    quits_asked: set[tuple[int, int, int]] = field(default_factory=set)
    """Room, member and hand."""
    unseated: set[tuple[int, int]] = field(default_factory=set)
    """Room and member of those who lost a seat without asking to."""
    versions: dict[int, int] = field(default_factory=dict)
    """The latest heard of, by room."""
    is_winding_down: bool = False


class Player:
    def __init__(
        self, table: dict[str, Any], seat: int, ports: list[int], diary: Diary, seed: str
    ) -> None:
        self.room, self.token = table["room"], table["token"]
        self.member = table["players"][seat]["member"]
        self.session = table["players"][seat]["session"]
        diary.rooms.add(self.room)
        diary.members.add(self.member)
        self.update: Message = {}
        self._ports, self._diary, self._dice = ports, diary, random.Random(seed)
        self._socket: ClientConnection | None = None
        self._ids = itertools.count()
        self._sent: dict[int, Message] = {}
        self._claims: list[Message] = []
        self._has_quit = False
        self._last: tuple[object, float] = None, 0

    def drop(self) -> None:
        if self._socket:
            self._socket.transport.abort()

    async def run(self) -> None:
        while True:
            url, headers = socket_address(self._dice.choice(self._ports), self.token, self.session)
            opening = connect(
                url, additional_headers=headers, proxy=None, open_timeout=7.5, close_timeout=0.1
            )
            with suppress(OSError, WebSocketException, TimeoutError):
                async with opening as self._socket:
                    await self._play(self._socket)
            await asyncio.sleep(0.2)

    async def _play(self, socket: ClientConnection) -> None:
        self.update, self._last = {}, (None, 0)
        while True:
            with suppress(TimeoutError):
                self._take(json.loads(await asyncio.wait_for(socket.recv(), THINKING_SECONDS)))
                continue
            for message in self._decide():
                for _ in range(2 if self._dice.random() < 0.2 else 1):
                    self._sent[number := next(self._ids)] = message
                    await socket.send(json.dumps(message | {"id": number}))

    def _take(self, message: Message) -> None:
        if message["type"] == "table":
            self.update = message
            self._diary.versions[self.room] = max(
                message["version"], self._diary.versions.get(self.room, 0)
            )
            self._claims += map(json.loads, _CLAIM.findall(message["html"].get("tasks", "")))
        elif "id" in message:
            sent = self._sent.pop(message["id"])
            if message["type"] == "done":
                self._diary.confirmed.append((self.room, self.member, sent))

    def _decide(self) -> list[Message]:
        if not self.update:
            return []
        table, you = self.update["table"], self.update["you"]
        turn = table["hand"], table["phase"], you["seat"], you["turn"]
        if turn == self._last[0] and time.monotonic() - self._last[1] < RETRY_SECONDS:
            return []
        self._last = turn, time.monotonic()
        if you["seat"] is None:
            if not self._has_quit:
                self._diary.unseated.add((self.room, self.member))
            return [{"type": "sit", "amount": DEEP_STACKS["least_buy_in"]}]
        if self._diary.is_winding_down and table["phase"] == "ready":
            return []
        if you["turn"] and table["phase"] in ("bet", "arrange") and self._dice.random() < 0.03:
            self._has_quit = True
            self._diary.quits_asked.add((self.room, self.member, table["hand"]))
            return [{"type": "force_quit", "hand": table["hand"], "price": 10**6}]
        if table["phase"] == "ready":
            self._has_quit = False
        claims, self._claims = self._claims, []
        return [*filter(None, [next_move(self.update, self.session, self._dice)]), *claims]
