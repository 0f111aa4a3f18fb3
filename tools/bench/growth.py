"""Whether an action costs more as a server holds more: tables or idle sockets."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from tools.harness import clusters
from tools.harness.clusters import Cluster
from tools.harness.load import Figures, Run, drive, seated
from tools.harness.tables import GameTable, game_tables

Load = tuple[Cluster, list[GameTable]]
ROUNDS = 8
ROUND_SECONDS = 1.5
WARM_UP_SECONDS = 4
IDLE_SOCKETS = 2000


async def cost_ratio(base: Load, other: Load) -> float:
    """CPU per action under one load against another, in short turns, so that noise is shared."""
    runs = [Run(), Run()]
    for _ in range(ROUNDS):
        for i, (cluster, tables) in enumerate((base, other)):
            runs[i] += await drive(tables, ROUND_SECONDS, cluster.cpu_seconds)
    return round(runs[1].cpu_ms / runs[0].cpu_ms, 2)


@asynccontextmanager
async def warm_server(folder: Path) -> AsyncIterator[Load]:
    with clusters.embedded(folder) as cluster:
        async with seated(tables := game_tables(cluster, 20), cluster.ports):
            await drive(tables, WARM_UP_SECONDS, cluster.cpu_seconds)
            yield cluster, tables


@asynccontextmanager
async def idle_sockets(cluster: Cluster, count: int) -> AsyncIterator[Figures]:
    """Holds them open, and gives the memory that they took."""
    tables = await asyncio.to_thread(game_tables, cluster, count // 4)
    before = cluster.memory_mb()
    async with seated(tables, cluster.ports):
        per_socket = (cluster.memory_mb() - before) * 1024 / count
        yield {"idle_sockets": count, "memory_kb_per_socket": round(per_socket, 1)}


async def with_idle_sockets(folder: Path) -> Figures:
    async with (
        warm_server(folder / "quiet") as quiet,
        warm_server(folder / "crowded") as crowded,
        idle_sockets(crowded[0], IDLE_SOCKETS) as figures,
    ):
        return figures | {"growth_with_idle_sockets": await cost_ratio(quiet, crowded)}
