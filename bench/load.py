"""Tables of four real sockets, and the two ways of driving them: flat out, and on a schedule."""

import asyncio
import json
import random
import statistics
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from .moves import Message, next_move, open_socket

STALL_SECONDS = 60


class Table:
    """As it stands, a table of the floor: any message brings each socket one update."""

    def __init__(self, spec: dict[str, Any]) -> None:
        self.spec = spec
        self.sockets: list[ClientConnection] = []
        self.versions = [-1] * len(spec["players"])
        self.sizes: list[int] = []
        self._readers: list[asyncio.Task[None]] = []
        self._changed = asyncio.Event()

    async def open(self, ports: Sequence[int]) -> None:
        for seat, player in enumerate(self.spec["players"]):
            self.sockets.append(
                await open_socket(ports[seat % len(ports)], self.spec["token"], player["session"])
            )
            self._readers.append(asyncio.create_task(self._read(seat)))

    async def close(self) -> None:
        for reader in self._readers:
            reader.cancel()
        for socket in self.sockets:
            socket.transport.abort()

    async def _read(self, seat: int) -> None:
        with suppress(ConnectionClosed):
            while True:
                await self.take(seat, await self.sockets[seat].recv(decode=False))
                self._changed.set()

    async def take(self, seat: int, data: bytes) -> None:
        self.versions[seat] += 1

    async def tap(self) -> None:
        await self.sockets[0].send("{}")

    def is_settled(self) -> bool:
        return True

    async def until(self, is_so: Callable[[], bool]) -> None:
        async with asyncio.timeout(STALL_SECONDS):
            while not is_so():
                self._changed.clear()
                await self._changed.wait()

    async def act(self) -> None:
        """One action, until all four sockets have its update."""
        await self.until(self.is_settled)
        before = max(self.versions)
        await self.tap()
        await self.until(lambda: min(self.versions) > before)


class GameTable(Table):
    """It plays whole hands, and reveals each secret as soon as it is asked, as a browser does."""

    def __init__(self, spec: dict[str, Any]) -> None:
        super().__init__(spec)
        self.updates: list[Message] = [{} for _ in self.versions]
        self.refusals: list[Message] = []
        self._dice = random.Random(spec["room"])
        self._cut_in = [0] * len(self.versions)

    def _move(self, seat: int) -> Message | None:
        return next_move(self.updates[seat], self.spec["players"][seat]["session"], self._dice)

    async def take(self, seat: int, data: bytes) -> None:
        update = json.loads(data)
        if update["type"] in ("refused", "failed"):
            self.refusals.append(update)
        if update["type"] != "table":
            return
        self.sizes.append(len(data))
        self.updates[seat], self.versions[seat] = update, update["version"]
        table = update["table"]
        if (
            table["phase"] == "cut"
            and update["you"]["turn"]
            and self._cut_in[seat] != table["hand"]
        ):
            self._cut_in[seat] = table["hand"]
            await self.sockets[seat].send(json.dumps(self._move(seat)))

    def is_settled(self) -> bool:
        return (
            0 <= min(self.versions) == max(self.versions)
            and self.updates[0]["table"]["phase"] != "cut"
        )

    async def tap(self) -> None:
        seat = next(seat for seat, update in enumerate(self.updates) if update["you"]["turn"])
        await self.sockets[seat].send(json.dumps(self._move(seat)))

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


@asynccontextmanager
async def seated(tables: Sequence[Table], ports: Sequence[int]) -> AsyncIterator[None]:
    try:
        for start in range(0, len(tables), 10):
            await asyncio.gather(*(table.open(ports) for table in tables[start : start + 10]))
        await asyncio.sleep(0.5)  # Those who were marked away are marked back.
        yield
    finally:
        for table in tables:
            await table.close()


async def stagger(tables: Sequence[Table]) -> None:
    """Put each table at a different point of its hand. Real ones do not all settle at once."""
    for number, table in enumerate(tables):
        for _ in range(number % 13):
            await table.act()


@dataclass
class Run:
    actions: int = 0
    seconds: float = 0
    cpu_seconds: float = 0
    latencies: list[float] = field(default_factory=list)

    def __add__(self, other: "Run") -> "Run":
        return Run(
            self.actions + other.actions,
            self.seconds + other.seconds,
            self.cpu_seconds + other.cpu_seconds,
            self.latencies + other.latencies,
        )

    @property
    def cpu_ms(self) -> float:
        return round(1000 * self.cpu_seconds / self.actions, 3)

    @property
    def per_second(self) -> int:
        return round(self.actions / self.seconds)

    def percentile_ms(self, percent: int) -> float:
        return round(1000 * statistics.quantiles(self.latencies, n=100)[percent - 1], 1)


async def drive(
    tables: Sequence[Table], seconds: float, cpu: Callable[[], float], *, paced: bool = False
) -> Run:
    """Paced, each table taps once a second by a schedule fixed beforehand.

    A latency counts from when the tap was due, so a slow server cannot hide by slowing its clients.
    """
    run, started, cpu_before = Run(), time.monotonic(), cpu()

    async def play(table: Table, due: float) -> None:
        while due < started + seconds:
            if paced:
                await asyncio.sleep(due - time.monotonic())
            await table.act()
            run.actions += 1
            run.latencies.append(time.monotonic() - due)
            due = due + 1 if paced else time.monotonic()

    dice = random.Random(len(tables))
    await asyncio.gather(*(play(table, started + dice.random() * paced) for table in tables))
    run.seconds = time.monotonic() - started
    await asyncio.sleep(0.7)  # The last hands' fees are still to be posted, and they count.
    run.cpu_seconds = cpu() - cpu_before
    return run
