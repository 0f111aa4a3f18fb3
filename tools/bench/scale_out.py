"""Two web processes against one, on PostgreSQL and Redis."""

import time
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path

from tools.harness import clusters
from tools.harness.clusters import Cluster
from tools.harness.load import Figures, Run, drive, seated, stagger
from tools.harness.services import can_scale_out
from tools.harness.tables import GameTable, game_tables

TABLES = 40
ROUNDS = 12
ROUND_SECONDS = 3


class Arrangement:
    """One way of spreading tables over the web processes, and what it has cost so far."""

    def __init__(self, cluster: Cluster, *routes: list[int]) -> None:
        """The tables are shared out between the routes. A route's ports take the seats in turn."""
        self.cluster = cluster
        self.groups = [(game_tables(cluster, TABLES // len(routes)), ports) for ports in routes]
        self.run = Run()
        self.cpu_seconds: dict[str, float] = defaultdict(float)

    @property
    def tables(self) -> list[GameTable]:
        return [table for tables, _ in self.groups for table in tables]

    async def drive(self) -> None:
        before = _cpu_seconds(self.cluster)
        self.run += await drive(self.tables, ROUND_SECONDS, self.cluster.cpu_seconds)
        for kind, used in _cpu_seconds(self.cluster).items():
            self.cpu_seconds[kind] += used - before[kind]

    def figures(self) -> Figures:
        cores = {name: round(used / self.run.seconds, 2) for name, used in self.cpu_seconds.items()}
        return {"actions_per_second": self.run.per_second, "cores": cores}


def _cpu_seconds(cluster: Cluster) -> dict[str, float]:
    used = {"load": time.process_time()}
    for process in cluster.processes:
        used[process.kind] = used.get(process.kind, 0) + process.cpu_seconds()
    return used


async def measure(folder: Path) -> Figures:
    if not can_scale_out():
        return {"scale_out_skipped": "PostgreSQL or Redis is missing"}
    async with AsyncExitStack() as running:
        cluster = running.enter_context(clusters.scale_out(folder))
        first, second = cluster.ports
        arrangements = {
            "one_web": Arrangement(cluster, [first]),
            "two_webs_by_room": Arrangement(cluster, [first], [second]),
            "two_webs_by_seat": Arrangement(cluster, [first, second]),
        }
        for arrangement in arrangements.values():
            for tables, ports in arrangement.groups:
                await running.enter_async_context(seated(tables, ports))
            await stagger(arrangement.tables)
            await drive(arrangement.tables, ROUND_SECONDS, cluster.cpu_seconds)
        for _ in range(ROUNDS):
            for arrangement in arrangements.values():
                await arrangement.drive()
    figures: Figures = {f"scale_out_{name}": each.figures() for name, each in arrangements.items()}
    one, two, _by_seat = (each.run.per_second for each in arrangements.values())
    return figures | {"scale_out_gain": round(two / one, 2)}
