"""`bin/chaos`: play at many tables while things go wrong, and then check the books."""

import argparse
import asyncio
import json
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from . import chaos_checks, clusters, night
from .chaos_players import Diary, Player
from .clusters import Cluster
from .faults import disk, rigs
from .faults.rigs import Hazard
from .moves import DEEP_STACKS
from .processes import Process
from .services import can_scale_out

CONNECT_SECONDS = 30
ALARM_SECONDS = 3.5
NIGHT_GUESTS = 9
LONG_HAZARDS = 1 / 5
"""How often a hazard outlasts the clocks."""
TABLES: list[tuple[dict[str, object], int, int]] = [
    ({}, 4, 0),
    ({"preset": "bid"}, 3, 1),
    ({"preset": "party", "hands": None}, 9, 1),
    ({"preset": "bid", "chips": "score", "fee": 0}, 3, 1),
    ({"preset": "bid", "players": 10}, 10, 0),
]
"""Rules, people and bots, taken in turn. A table with a bot moves only while the jobs run."""


@dataclass(frozen=True)
class Pace:
    """In seconds. A machine that is busy with other work needs more of both."""

    clock: int = 7
    recovery: int = 5

    @property
    def rules(self) -> dict[str, object]:
        clocks = dict.fromkeys(("ready", "call", "bet", "arrange"), self.clock)
        return {**DEEP_STACKS, "clocks": clocks}


BRISK = Pace()


@dataclass
class Outcome:
    faults: Counter[str] = field(default_factory=Counter)
    hands: int = 0
    nights: int = 0
    is_cut_short: bool = False
    violations: list[str] = field(default_factory=list)
    slowest_recovery: dict[str, float] = field(default_factory=dict)


async def _within(seconds: float, is_so: Callable[[], bool]) -> bool:
    give_up_at = time.monotonic() + seconds
    while not is_so() and time.monotonic() < give_up_at:
        await asyncio.sleep(0.05)
    return is_so()


class Storm:
    def __init__(
        self,
        cluster: Cluster,
        seed: int,
        tables: int,
        outcome: Outcome,
        has_nights: bool,
        pace: Pace,
    ) -> None:
        self.nights: list[night.Night] = []
        self._has_nights, self.pace = has_nights, pace
        self._night_at_play: asyncio.Task[None] | None = None
        self.cluster, self.outcome = cluster, outcome
        self.dice, self.diary = random.Random(seed), Diary()
        specs = [
            spec
            for first, (rules, people, bots) in enumerate(TABLES[:tables])
            for spec in cluster.backstage(
                "open_tables",
                len(range(first, tables, len(TABLES))),
                pace.rules | rules,
                people,
                bots,
            )
        ]
        self.players = [
            Player(spec, seat, cluster.ports, self.diary, f"{seed} {spec['room']} {seat}")
            for spec in specs
            for seat in range(len(spec["players"]))
        ]

    async def run(
        self, kills: int, others: int, long_outages: float, hazards: Sequence[Hazard] = ()
    ) -> None:
        # A night's guests wait for their pages in threads, and must not hold up a fault's end.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2 * NIGHT_GUESTS))
        playing = [asyncio.create_task(player.run()) for player in self.players]
        victims = [[process] for process in self.cluster.processes]
        if len(self.cluster.webs) > 1:
            victims.append([*self.cluster.webs])
        plan: list[list[Process] | Hazard | int] = [
            *(victims[n % len(victims)] for n in range(kills)),
            *range(others),
            *hazards,
        ]
        self.dice.shuffle(plan)
        if await _within(CONNECT_SECONDS, lambda: all(player.update for player in self.players)):
            for number, fault in enumerate(plan, 1):
                if self.outcome.is_cut_short:
                    break
                if number % 50 == 0:
                    print(f"Fault {number} of {len(plan)}…", file=sys.stderr, flush=True)
                await self._keep_a_night_going()
                await asyncio.sleep(self.dice.uniform(0.2, 1.2))
                name = await self._inflict(fault, long_outages)
                self.outcome.faults[name] += 1
                await self._expect_recovery(name)
            await self._wind_down()
            if self._night_at_play:
                await self._night_at_play
                await self._wind_down()  # A Ready that was saved late may have begun one more hand.
        else:
            self._report("not every player could connect")
        for task in playing:
            if task.done():
                task.result()
            task.cancel()
        await asyncio.gather(*playing, return_exceptions=True)

    async def _keep_a_night_going(self) -> None:
        """Between two faults, since planning one needs the database."""
        if self._has_nights and not (self._night_at_play and not self._night_at_play.done()):
            if self._night_at_play:
                self._night_at_play.result()
            planned = await asyncio.to_thread(
                night.Night, self.cluster, NIGHT_GUESTS, self.pace.clock
            )
            self.nights.append(planned)
            self._night_at_play = asyncio.create_task(planned.play())

    def _report(self, violation: str) -> None:
        print("Found:", violation, file=sys.stderr, flush=True)  # The end may be an hour away.
        self.outcome.violations.append(f"{time.strftime('%X')} {violation}")

    async def _inflict(self, fault: list[Process] | Hazard | int, long_outages: float) -> str:
        if isinstance(fault, Hazard):
            return await self._strike(fault)
        if isinstance(fault, int):
            return await self._disturb(fault)
        return await self._kill(fault, long_outages)

    async def _strike(self, hazard: Hazard) -> str:
        """During a long one, health is asked too."""
        is_long, undo = self.dice.random() < LONG_HAZARDS, ExitStack()
        await asyncio.to_thread(undo.enter_context, hazard.strike(self.dice))
        try:
            if not hazard.lasts:
                await asyncio.sleep(0.2)  # Until every process has met it.
            elif is_long:
                await asyncio.gather(asyncio.sleep(self.pace.clock + 2), self._expect_alarm(hazard))
            else:
                await asyncio.sleep(self.dice.uniform(0.3, 3.5))
        finally:
            await asyncio.to_thread(undo.close)
        return hazard.name

    async def _expect_alarm(self, hazard: Hazard) -> None:
        await asyncio.sleep(ALARM_SECONDS)
        asked = (asyncio.to_thread(server.health) for server in hazard.is_seen_by)
        for health in await asyncio.gather(*asked):
            if health.get("database") is not False:
                self._report(f"during “{hazard.name}”, /healthz said {health or 'nothing'}")

    async def _kill(self, processes: list[Process], long_outages: float) -> str:
        for process in processes:
            process.kill()
        outlasts_the_clocks = self.dice.random() < long_outages
        await asyncio.sleep(
            self.pace.clock + 1 if outlasts_the_clocks else self.dice.uniform(0, 0.5)
        )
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
                for room in self.diary.rooms
                if room not in moved or self.diary.versions.get(room) == before.get(room)
            }

        if not await _within(self.pace.recovery, lambda: not stuck()):
            self._report(f"after “{fault}”, rooms {sorted(stuck())} did not move in time")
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
        await _within(5 * self.pace.clock, at_rest)
        await asyncio.sleep(1.5)  # The last fees.


def run(
    cluster: Cluster,
    outcome: Outcome,
    seed: int,
    kills: int,
    others: int,
    *,
    tables: int = len(TABLES),
    long_outages: float = 0.1,
    hazards: Sequence[Hazard] = (),
    has_nights: bool = False,
    pace: Pace = BRISK,
    sabotage: Callable[[Cluster], None] | None = None,
) -> None:
    """`sabotage` damages the data before the checks, to show that they can fail."""
    storm = Storm(cluster, seed, tables, outcome, has_nights, pace)
    asyncio.run(storm.run(kills, others, long_outages, hazards))
    if sabotage:
        sabotage(cluster)
    books, audit = cluster.backstage("books"), cluster.site.run("audit")
    outcome.hands += len(books["hands"])
    outcome.violations += chaos_checks.violations(books, storm.diary)
    outcome.nights += len(storm.nights)
    exported = night.export(cluster) if storm.nights else []
    for each in storm.nights:
        outcome.violations += each.violations(exported)
    if audit.returncode:
        outcome.violations.append(f"the audit failed: {audit.stdout}{audit.stderr}".strip())


def _run_modes(folder: Path, outcome: Outcome, options: argparse.Namespace) -> None:
    modes = {"embedded": rigs.embedded, "scale-out": rigs.scale_out}
    if options.mode:
        modes = {options.mode: modes[options.mode]}
    elif not can_scale_out():
        del modes["scale-out"]
        print("PostgreSQL or Redis is missing, so the scale-out mode is skipped.", file=sys.stderr)
    share = -(-options.faults // len(modes))
    struck, others = share * 6 // 10, share // 10
    for name, rig in modes.items():
        with rig(folder / name, has_own_disk=options.has_own_disk) as (cluster, kinds):
            hazards = [kinds[n % len(kinds)] for n in range(struck)]
            run(
                cluster,
                outcome,
                options.seed,
                share - struck - others,
                others,
                hazards=hazards,
                has_nights=True,
                pace=Pace(options.clock, options.recovery),
            )


def main() -> None:
    parser = argparse.ArgumentParser(prog="bin/chaos", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="five kills, in the embedded mode")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=200, help="shared between the two modes")
    parser.add_argument("--mode", choices=["embedded", "scale-out"], help="run only this one")
    parser.add_argument("--clock", type=int, default=BRISK.clock, help="seconds for a turn")
    parser.add_argument(
        "--recovery", type=int, default=BRISK.recovery, help="seconds to move again"
    )
    parser.add_argument("--logs", type=Path, metavar="DIR", help="keep the servers' logs here")
    options, outcome = parser.parse_args(), Outcome()
    # SIGTERM ends the faults early. Play is still wound down, and the books are checked.
    signal.signal(signal.SIGTERM, lambda *_: setattr(outcome, "is_cut_short", True))
    log = sys.stderr if options.json else sys.stdout
    options.has_own_disk = not options.quick and disk.take_own_mounts()
    if not (options.quick or options.has_own_disk):
        print("This system allows no private mount, so no disk is filled.", file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix="niuniu-chaos-") as folder:
        try:
            if options.quick:
                with clusters.embedded(Path(folder)) as cluster:
                    run(cluster, outcome, options.seed, kills=5, others=2, tables=4, long_outages=0)
            else:
                _run_modes(Path(folder), outcome, options)
        finally:
            if options.logs:
                options.logs.mkdir(parents=True, exist_ok=True)
                for file in Path(folder).rglob("*.log"):
                    shutil.copy(file, options.logs)
    for fault, count in sorted(outcome.faults.items()):
        seconds = outcome.slowest_recovery[fault]
        print(f"{count:>4} × {fault:<26} every table moved within {seconds:.1f} s", file=log)
    if outcome.nights:
        print(f"{outcome.nights:>4} club nights were played meanwhile", file=log)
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
