"""`bin/chaos`: play at many tables while things are killed, and then check the books."""

import argparse
import asyncio
import json
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path

from . import chaos_checks, clusters
from .chaos_players import Diary, Player
from .clusters import Cluster
from .moves import DEEP_STACKS
from .processes import Process
from .services import can_scale_out

CLOCK_SECONDS = 7
RECOVERY_SECONDS = 5
RULES = DEEP_STACKS | {"clocks": dict.fromkeys(("ready", "call", "bet", "arrange"), CLOCK_SECONDS)}


@dataclass
class Outcome:
    faults: Counter[str] = field(default_factory=Counter)
    hands: int = 0
    violations: list[str] = field(default_factory=list)
    slowest_recovery: dict[str, float] = field(default_factory=dict)


async def _within(seconds: float, is_so: Callable[[], bool]) -> bool:
    give_up_at = time.monotonic() + seconds
    while not is_so() and time.monotonic() < give_up_at:
        await asyncio.sleep(0.05)
    return is_so()


class Storm:
    def __init__(self, cluster: Cluster, seed: int, tables: int, outcome: Outcome) -> None:
        self.cluster, self.outcome = cluster, outcome
        self.dice, self.diary = random.Random(seed), Diary()
        # A table with a bot moves only while the jobs run.
        specs = cluster.backstage("open_tables", tables // 2, RULES) + cluster.backstage(
            "open_tables", tables // 2, RULES | {"preset": "bid"}, 3, 1
        )
        self.players = [
            Player(spec, seat, cluster.ports, self.diary, f"{seed} {spec['room']} {seat}")
            for spec in specs
            for seat in range(len(spec["players"]))
        ]

    async def run(self, kills: int, others: int, long_outages: float) -> None:
        playing = [asyncio.create_task(player.run()) for player in self.players]
        victims = [[process] for process in self.cluster.processes]
        if len(self.cluster.webs) > 1:
            victims.append([*self.cluster.webs])
        plan: list[list[Process] | int] = [
            *(victims[n % len(victims)] for n in range(kills)),
            *range(others),
        ]
        self.dice.shuffle(plan)
        await _within(30, lambda: all(player.update for player in self.players))
        for fault in plan:
            await asyncio.sleep(self.dice.uniform(0.2, 1.2))
            name = await (
                self._disturb(fault) if isinstance(fault, int) else self._kill(fault, long_outages)
            )
            self.outcome.faults[name] += 1
            await self._expect_recovery(name)
        await self._wind_down()
        for task in playing:
            if task.done():
                task.result()
            task.cancel()
        await asyncio.gather(*playing, return_exceptions=True)

    async def _kill(self, processes: list[Process], long_outages: float) -> str:
        for process in processes:
            process.kill()
        outlasts_the_clocks = self.dice.random() < long_outages
        await asyncio.sleep(CLOCK_SECONDS + 1 if outlasts_the_clocks else self.dice.uniform(0, 0.5))
        await asyncio.gather(*(asyncio.to_thread(process.start) for process in processes))
        return "kill " + " and ".join(process.kind for process in processes)

    async def _disturb(self, number: int) -> str:
        if number % 2:
            await asyncio.to_thread(self.cluster.backstage, "repeat_jobs")
            return "repeat jobs"
        for player in self.dice.sample(self.players, len(self.players) // 2):
            player.drop()
        return "drop sockets"

    async def _expect_recovery(self, fault: str) -> None:
        """Each table must confirm a new action, and its players must see it change."""
        before, started = dict(self.diary.versions), time.monotonic()
        moves_before = len(self.diary.confirmed)

        def stuck() -> set[int]:
            moved = {room for room, _, _ in self.diary.confirmed[moves_before:]}
            return {
                room
                for room, version in before.items()
                if room not in moved or self.diary.versions[room] == version
            }

        if not await _within(RECOVERY_SECONDS, lambda: not stuck()):
            self.outcome.violations.append(
                f"after “{fault}”, rooms {sorted(stuck())} did not move in time"
            )
        slowest = self.outcome.slowest_recovery
        slowest[fault] = max(slowest.get(fault, 0), time.monotonic() - started)

    async def _wind_down(self) -> None:
        def at_rest() -> bool:
            tables = [player.update.get("table") for player in self.players]
            return all(
                table and table["phase"] == "ready" and table["deadline"] is None
                for table in tables
            )

        self.diary.is_winding_down = True
        await asyncio.sleep(1)
        await _within(30, at_rest)
        await asyncio.sleep(1.5)  # The last fees.


def run(
    cluster: Cluster,
    outcome: Outcome,
    seed: int,
    kills: int,
    others: int,
    *,
    tables: int = 8,
    long_outages: float = 0.1,
    sabotage: Callable[[Cluster], None] | None = None,
) -> None:
    """`sabotage` damages the data before the checks, to show that they can fail."""
    storm = Storm(cluster, seed, tables, outcome)
    asyncio.run(storm.run(kills, others, long_outages))
    if sabotage:
        sabotage(cluster)
    books, audit = cluster.backstage("books"), cluster.site.run("audit")
    outcome.hands += len(books["hands"])
    outcome.violations += chaos_checks.violations(books, storm.diary)
    if audit.returncode:
        outcome.violations.append(f"the audit failed: {audit.stdout}{audit.stderr}".strip())


def main() -> None:
    parser = argparse.ArgumentParser(prog="bin/chaos", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="five kills, in the embedded mode")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=200, help="shared between the two modes")
    options, outcome = parser.parse_args(), Outcome()
    log = sys.stderr if options.json else sys.stdout
    with tempfile.TemporaryDirectory(prefix="niuniu-chaos-") as folder:
        if options.quick:
            with clusters.embedded(Path(folder)) as cluster:
                run(cluster, outcome, options.seed, kills=5, others=2, tables=4, long_outages=0)
        else:
            modes: list[Callable[[Path], AbstractContextManager[Cluster]]] = [clusters.embedded]
            if can_scale_out():
                modes.append(clusters.scale_out)
            else:
                print("PostgreSQL or Redis is missing, so the scale-out mode is skipped.", file=log)
            share = -(-options.faults // len(modes))
            for mode in modes:
                with mode(Path(folder) / mode.__name__) as cluster:
                    run(cluster, outcome, options.seed, kills=share - share // 4, others=share // 4)
    for fault, count in sorted(outcome.faults.items()):
        seconds = outcome.slowest_recovery[fault]
        print(f"{count:>4} × {fault:<18} every table moved within {seconds:.1f} s", file=log)
    for violation in outcome.violations:
        print(violation, file=log)
    totals = {
        "faults": outcome.faults.total(),
        "hands": outcome.hands,
        "violations": len(outcome.violations),
    }
    print(
        json.dumps(totals)
        if options.json
        else ", ".join(f"{count} {name}" for name, count in totals.items())
    )
    sys.exit(bool(outcome.violations))


if __name__ == "__main__":
    main()
