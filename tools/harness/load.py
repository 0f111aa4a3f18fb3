"""The two ways of driving tables: flat out, and on a schedule."""

import asyncio
import random
import statistics
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from .tables import Table

Figures = dict[str, Any]


@asynccontextmanager
async def seated(tables: Sequence[Table], ports: Sequence[int]) -> AsyncIterator[None]:
    try:
        for start in range(0, len(tables), 10):
            await asyncio.gather(*(table.open(ports) for table in tables[start : start + 10]))
        await asyncio.sleep(0.5)  # Those who were marked away are marked back.
        yield
    finally:
        for table in tables:
            table.close()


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
    tables: Sequence[Table],
    seconds: float,
    cpu: Callable[[], float],
    *,
    paced: bool = False,
    until: Callable[[], bool] = bool,
) -> Run:
    """Paced, each table taps once a second by a schedule fixed beforehand.

    A latency counts from when the tap was due, so a slow server cannot hide by slowing its clients.
    """
    run, started, cpu_before = Run(), time.monotonic(), cpu()

    async def play(table: Table, due: float) -> None:
        while due < started + seconds and not until():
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
