"""Tables of real sockets.

The load shares its cores with what it measures, so it works in callbacks, on picows.
"""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from typing import Any

import msgspec
from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from .clusters import Cluster
from .moves import DEEP_STACKS, Message, next_move, socket_address

UNHURRIED = DEEP_STACKS | {"clocks": dict.fromkeys(("ready", "call", "bet", "arrange"), 600)}
"""The clocks run, and are written with every turn, but do not end between two measurements."""
STALL_SECONDS = 60
_CUTS = ("cut", "second_cut")


class _Listener(WSListener):
    def __init__(self, sockets: list[WSTransport], take: Callable[[bytes], None]) -> None:
        self._sockets, self._take = sockets, take

    def on_ws_connected(self, transport: WSTransport) -> None:
        """The first update can come, and ask for a secret, before `ws_connect` has returned."""
        self._sockets.append(transport)

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.TEXT:
            self._take(frame.get_payload_as_bytes())


class Table:
    """As it stands, a table of the floor: any message brings each socket one update."""

    def __init__(self, spec: dict[str, Any]) -> None:
        self.spec = spec
        self.versions = [-1] * len(spec["players"])
        self.sizes: list[int] = []
        self._sockets: list[WSTransport] = []
        self._awaited: Callable[[], bool] | None = None
        self._arrived = asyncio.Event()

    async def open(self, ports: Sequence[int]) -> None:
        """The seats take the ports in turn."""
        for seat, (player, port) in enumerate(zip(self.spec["players"], cycle(ports))):
            url, headers = socket_address(port, self.spec["token"], player["session"])
            await ws_connect(
                partial(_Listener, self._sockets, partial(self._hear, seat)),
                url,
                extra_headers=headers,
                websocket_handshake_timeout=STALL_SECONDS,
            )

    def close(self) -> None:
        for socket in self._sockets:
            socket.disconnect(graceful=False)

    def send(self, seat: int, message: Message | None) -> None:
        self._sockets[seat].send(WSMsgType.TEXT, msgspec.json.encode(message))

    def _hear(self, seat: int, data: bytes) -> None:
        self.take(seat, data)
        if self._awaited and self._awaited():
            self._arrived.set()

    def take(self, seat: int, data: bytes) -> None:
        self.versions[seat] += 1

    def tap(self) -> None:
        self.send(0, {})

    def is_settled(self) -> bool:
        return True

    async def until(self, is_so: Callable[[], bool]) -> None:
        self._awaited = is_so
        while not is_so():
            self._arrived.clear()
            async with asyncio.timeout(STALL_SECONDS):
                await self._arrived.wait()
        self._awaited = None

    async def act(self) -> None:
        """One action, until all the sockets have its update."""
        await self.until(self.is_settled)
        before = max(self.versions)
        self.tap()
        await self.until(lambda: min(self.versions) > before)


class GameTable(Table):
    """It plays whole hands, and reveals each secret as soon as it is asked, as a browser does."""

    def __init__(self, spec: dict[str, Any]) -> None:
        super().__init__(spec)
        self.updates: list[Message] = [{} for _ in self.versions]
        self.refusals: list[Message] = []
        self._dice = random.Random(spec["room"])
        self._cut_in: list[object] = [None] * len(self.versions)

    def _move(self, seat: int) -> Message | None:
        return next_move(self.updates[seat], self.spec["players"][seat]["session"], self._dice)

    def take(self, seat: int, data: bytes) -> None:
        update = msgspec.json.decode(data)
        if update["type"] in ("refused", "failed"):
            self.refusals.append(update)
        if update["type"] != "table":
            return
        self.sizes.append(len(data))
        self.updates[seat], self.versions[seat] = update, update["version"]
        moment = update["table"]["hand"], update["table"]["phase"]
        if moment[1] in _CUTS and update["you"]["turn"] and self._cut_in[seat] != moment:
            self._cut_in[seat] = moment
            self.send(seat, self._move(seat))

    def is_settled(self) -> bool:
        return (
            0 <= min(self.versions) == max(self.versions)
            and self.updates[0]["table"]["phase"] not in _CUTS
        )

    def tap(self) -> None:
        seat = next(seat for seat, update in enumerate(self.updates) if update["you"]["turn"])
        self.send(seat, self._move(seat))

    async def lateness_of_a_clock(self) -> float:
        """Get a hand going, let its next clock run out, and return how late that was heard of."""
        await self.until(self.is_settled)
        while self.updates[0]["table"]["phase"] == "ready":
            await self.act()
            await self.until(self.is_settled)
        deadline = self.updates[0]["table"]["deadline"]
        await self.until(
            lambda: all(update["table"]["deadline"] != deadline for update in self.updates)
        )
        return float(time.time() - deadline)


def game_tables(
    cluster: Cluster, count: int, rules: dict[str, Any] = UNHURRIED, people: int = 4
) -> list[GameTable]:
    return [GameTable(spec) for spec in cluster.backstage("open_tables", count, rules, people)]


def floor_tables(count: int, people: int = 4) -> list[Table]:
    players = [{"session": ""}] * people
    return [Table({"token": f"{people}-{n}", "players": players}) for n in range(count)]
