"""`bin/bench`. docs/performance.md says what each figure is."""

import argparse
import asyncio
import json
import resource
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from . import clusters, pages, rivals, scale_out
from .clusters import Cluster
from .load import Figures, Run, drive, seated, stagger
from .moves import DEEP_STACKS
from .pages import MEGABYTE
from .tables import GameTable, floor_tables, game_tables

HURRIED = DEEP_STACKS | {"clocks": dict.fromkeys(("call", "bet", "arrange"), 2)}


def memory_mb(cluster: Cluster) -> float:
    return round(float(cluster.webs[0].usage.memory_info().rss) / MEGABYTE, 1)


async def idle(cluster: Cluster, seconds: float) -> Figures:
    before = cluster.cpu_seconds()
    await asyncio.sleep(seconds)
    return {
        "idle_cpu_percent": round(100 * (cluster.cpu_seconds() - before) / seconds, 2),
        "idle_memory_mb": memory_mb(cluster),
    }


async def flat_out(
    cluster: Cluster,
    tables: list[GameTable],
    folder: Path,
    rounds: int,
    seconds: float,
    *,
    with_peer: bool,
) -> Figures:
    """Each in turn, round after round, so that a noisy neighbour costs them all alike."""
    runs: dict[str, Run] = defaultdict(Run)
    with ExitStack() as running:
        floor, bare = running.enter_context(rivals.Floor(folder)), floor_tables(len(tables))
        kinds = {"peer": False, "durable_peer": True} if with_peer else {}
        peers = {
            name: running.enter_context(rivals.Peer(folder, durable=durable))
            for name, durable in kinds.items()
        }
        async with seated(bare, [floor.port]):
            await drive(tables, 1.5, cluster.cpu_seconds)
            for _ in range(rounds):
                runs["floor"] += await drive(bare, seconds / 2, floor.cpu_seconds)
                runs[""] += await drive(tables, seconds, cluster.cpu_seconds)
                for name, peer in peers.items():
                    runs[name] += await peer.drive(len(tables), seconds)
    figures: Figures = {}
    for name, run in runs.items():
        prefix = f"{name}_" if name else ""
        figures |= {
            f"{prefix}cpu_ms_per_action": run.cpu_ms,
            f"{prefix}actions_per_second": run.per_second,
        }
    sizes = [size for table in tables for size in table.sizes]
    return figures | {
        "times_the_floor": round(runs[""].cpu_ms / runs["floor"].cpu_ms, 1),
        "update_bytes_median": statistics.median(sizes),
        "update_bytes_mean": round(statistics.mean(sizes)),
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


async def growth(cluster: Cluster, few: list[GameTable], many: list[GameTable]) -> Figures:
    runs = [Run(), Run()]
    for _ in range(3):
        for i, tables in enumerate((few, many)):
            runs[i] += await drive(tables, 5, cluster.cpu_seconds)
    return {"growth_at_200_tables": round(runs[1].cpu_ms / runs[0].cpu_ms, 2)}


async def idle_sockets(
    cluster: Cluster, busy: list[GameTable], count: int, seconds: float
) -> Figures:
    tables = game_tables(cluster, count // 4)
    without, before = await drive(busy, seconds, cluster.cpu_seconds), memory_mb(cluster)
    async with seated(tables, cluster.ports):
        per_socket = (memory_mb(cluster) - before) * 1024 / count
        run = await drive(busy, seconds, cluster.cpu_seconds)
    await asyncio.sleep(seconds / 4)
    return {
        "idle_sockets": count,
        "memory_kb_per_socket": round(per_socket, 1),
        "growth_with_idle_sockets": round(run.cpu_ms / without.cpu_ms, 2),
    }


async def soak(cluster: Cluster, tables: list[GameTable], minutes: int) -> Figures:
    readings = [memory_mb(cluster)]
    for _ in range(minutes):
        await drive(tables, 60, cluster.cpu_seconds, paced=True)
        readings.append(memory_mb(cluster))
    return {"soak_memory_mb_each_minute": readings}


async def long_history(folder: Path) -> Figures:
    figures: Figures = {}
    with clusters.embedded(folder / "full") as full, clusters.embedded(folder / "new") as new:
        tables = {"full": game_tables(full, 20), "new": game_tables(new, 20)}
        spec = tables["full"][0].spec
        async with seated(tables["full"], full.ports), seated(tables["new"], new.ports):
            await drive(tables["full"][:1], 10, full.cpu_seconds)
            for hands in 10_000, 100_000:
                await asyncio.to_thread(full.backstage, "fill_history", spec["room"], hands)
                for name, way in ("page_ms", pages.page_times_ms), ("export", pages.export_memory):
                    figures[f"{name}_at_{hands}"] = await asyncio.to_thread(way, full, spec)
            runs = {"full": Run(), "new": Run()}
            await drive(tables["new"], 2, new.cpu_seconds)
            for _ in range(3):
                for name, cluster in ("full", full), ("new", new):
                    runs[name] += await drive(tables[name], 5, cluster.cpu_seconds)
    return figures | {
        "growth_with_100000_hands": round(runs["full"].cpu_ms / runs["new"].cpu_ms, 2)
    }


async def measure(
    folder: Path, report: Callable[[Figures], None], *, quick: bool, soak_minutes: int
) -> None:
    no_peer = "--quick" if quick else rivals.install_peer()
    if no_peer:
        report({"peer_skipped": no_peer})
    with clusters.embedded(folder / "embedded") as cluster:
        report(await idle(cluster, 2 if quick else 15))
        async with seated(few := game_tables(cluster, 20), cluster.ports):
            rounds, seconds = (2, 2) if quick else (4, 5)
            report(await flat_out(cluster, few, folder, rounds, seconds, with_peer=not no_peer))
            if quick:
                report(await paced(cluster, few, folder, 3))
                report(await idle_sockets(cluster, few, 200, 1))
                return
            async with seated(more := game_tables(cluster, 180), cluster.ports):
                report(await growth(cluster, few, few + more))
                report(await paced(cluster, few + more, folder, 30))
                report(await soak(cluster, few + more, soak_minutes))
    with clusters.embedded(folder / "crowd") as cluster:
        async with seated(few := game_tables(cluster, 20), cluster.ports):
            await drive(few, 8, cluster.cpu_seconds)
            report(await idle_sockets(cluster, few, 2000, 16))
    report(await long_history(folder))
    report(await scale_out.measure(folder / "scale-out"))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="bin/bench", description="Measure the real server against the floor and a peer."
    )
    parser.add_argument("--quick", action="store_true", help="a short run, with no peer")
    parser.add_argument("--json", action="store_true", help="end with every figure in one object")
    parser.add_argument("--soak", type=int, default=10, metavar="MINUTES")
    options, figures = parser.parse_args(), {}

    def report(found: Figures) -> None:
        figures.update(found)
        for name, value in found.items():
            print(f"{name:<34}{value}", file=sys.stderr if options.json else sys.stdout, flush=True)

    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (most_files if 0 < most_files < 10_000 else 10_000, most_files)
    )
    with tempfile.TemporaryDirectory(prefix="niuniu-bench-") as folder:
        asyncio.run(measure(Path(folder), report, quick=options.quick, soak_minutes=options.soak))
    if options.json:
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
