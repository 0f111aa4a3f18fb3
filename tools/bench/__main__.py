"""`bin/bench`. docs/performance.md says what each figure is."""

import argparse
import asyncio
import json
import resource
import sys
import tempfile
from collections.abc import Callable, Collection
from pathlib import Path

from tools.harness import clusters
from tools.harness.clusters import Cluster
from tools.harness.load import Figures, drive, seated, stagger
from tools.harness.moves import DEEP_STACKS
from tools.harness.tables import GameTable, floor_tables, game_tables

from . import age, beside, flat_out, growth, phone, rivals, scale_out, stalls

PARTS = ("action", "growth", "age", "beside", "stalls", "phone", "scale-out")
Report = Callable[[Figures], None]
HURRIED = DEEP_STACKS | {"clocks": dict.fromkeys(("call", "bet", "arrange"), 2)}


async def idle(cluster: Cluster, seconds: float) -> Figures:
    before = cluster.cpu_seconds()
    await asyncio.sleep(seconds)
    return {
        "idle_cpu_percent": round(100 * (cluster.cpu_seconds() - before) / seconds, 2),
        "idle_memory_mb": cluster.memory_mb(),
    }


async def paced(cluster: Cluster, tables: list[GameTable], folder: Path, seconds: float) -> Figures:
    await stagger(tables)
    run = await drive(tables, seconds, cluster.cpu_seconds, paced=True)
    with rivals.Floor(folder) as floor:
        async with seated(bare := floor_tables(len(tables)), [floor.port]):
            base = await drive(bare, seconds / 3, floor.cpu_seconds, paced=True)
    slow = game_tables(cluster, 5, HURRIED)
    async with seated(slow, cluster.ports):
        load = asyncio.create_task(drive(tables, seconds / 2, cluster.cpu_seconds, paced=True))
        late: list[float] = []
        while not load.done():
            late += await asyncio.gather(*(table.lateness_of_a_clock() for table in slow))
        await load
    return {
        "paced_tables": len(tables),
        "paced_p50_ms": run.percentile_ms(50),
        "paced_p99_ms": run.percentile_ms(99),
        "paced_cpu_ms_per_action": run.cpu_ms,
        "paced_floor_cpu_ms_per_action": base.cpu_ms,
        "clock_late_ms_most": round(1000 * max(late)),
    }


async def soak(cluster: Cluster, tables: list[GameTable], minutes: int) -> Figures:
    readings = [cluster.memory_mb()]
    for _ in range(minutes):
        await drive(tables, 60, cluster.cpu_seconds, paced=True)
        readings.append(cluster.memory_mb())
    return {"soak_memory_mb_each_minute": readings}


async def action(folder: Path, report: Report, *, quick: bool, soak_minutes: int) -> None:
    no_peer = "--quick" if quick else rivals.install_peer()
    if no_peer:
        report({"peer_skipped": no_peer})
    with clusters.embedded(folder / "embedded") as cluster:
        report(await idle(cluster, 2 if quick else 15))
        if quick:
            async with growth.idle_sockets(cluster, 200) as memory:
                report(memory)
        async with seated(few := game_tables(cluster, 20), cluster.ports):
            seconds = 1.5 if quick else 3
            report(await flat_out.measure(cluster, few, folder, seconds, with_peer=not no_peer))
            if quick:
                report(await paced(cluster, few, folder, 3))
                return
            more = await asyncio.to_thread(game_tables, cluster, 180)  # The few must answer pings.
            async with seated(more, cluster.ports):
                ratio = await growth.cost_ratio((cluster, few), (cluster, many := few + more))
                report({"growth_at_200_tables": ratio})
                report(await paced(cluster, many, folder, 30))
                report(await soak(cluster, many, soak_minutes))
                for count in 300, 400:
                    many += (further := await asyncio.to_thread(game_tables, cluster, 100))
                    await asyncio.gather(*(table.open(cluster.ports) for table in further))
                    await stagger(further)
                    run = await drive(many, 20, cluster.cpu_seconds, paced=True)
                    report({f"p50_p99_ms_at_{count}_tables": [*map(run.percentile_ms, (50, 99))]})


async def with_age(folder: Path, report: Report, parts: Collection[str]) -> None:
    async with age.club(folder / "old", times=10) as old:
        if "age" in parts:
            async with age.club(folder / "young", times=1) as young:
                async for figures in age.measure(young, old):
                    report(figures)
        if "beside" in parts:
            async for figures in beside.measure(old.cluster):
                report(figures)


async def measure(
    folder: Path, report: Report, parts: Collection[str], *, quick: bool, soak_minutes: int
) -> None:
    if "action" in parts:
        await action(folder, report, quick=quick, soak_minutes=soak_minutes)
    if "growth" in parts:
        report(await growth.with_idle_sockets(folder))
    if "age" in parts or "beside" in parts:
        await with_age(folder, report, parts)
    if "stalls" in parts:
        async for figures in stalls.measure(folder / "stalls"):
            report(figures)
    if "phone" in parts:
        report(await asyncio.to_thread(phone.measure, folder))
    if "scale-out" in parts:
        report(await scale_out.measure(folder / "scale-out"))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="bin/bench", description="Measure the real server against the floor and a peer."
    )
    parser.add_argument("--quick", action="store_true", help="a short run, with no peer")
    parser.add_argument("--json", action="store_true", help="end with every figure in one object")
    parser.add_argument("--soak", type=int, default=10, metavar="MINUTES")
    parser.add_argument("--only", nargs="+", choices=PARTS, metavar="PART", help=", ".join(PARTS))
    options, figures = parser.parse_args(), {}
    parts = options.only or (["action"] if options.quick else PARTS)

    def report(found: Figures) -> None:
        figures.update(found)
        for name, value in found.items():
            print(f"{name:<38}{value}", file=sys.stderr if options.json else sys.stdout, flush=True)

    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (most_files if 0 < most_files < 10_000 else 10_000, most_files)
    )
    with tempfile.TemporaryDirectory(prefix="niuniu-bench-") as folder:
        asyncio.run(
            measure(Path(folder), report, parts, quick=options.quick, soak_minutes=options.soak)
        )
    if options.json:
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
