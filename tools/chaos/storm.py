"""The fault run's storm: players at their tables, and one fault after another."""

import asyncio
import random
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field

import psutil

from tools import night
from tools.chaos.faults.rigs import Hazard
from tools.harness.clusters import Cluster
from tools.harness.moves import DEEP_STACKS
from tools.harness.processes import Process

from .players import Diary, Player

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
        """With the machine's load, since other work can make a table late too."""
        load = f"load {psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores"
        self.outcome.violations.append(found := f"{time.strftime('%X')} {violation} ({load})")
        print("Found:", found, file=sys.stderr, flush=True)  # The end may be an hour away.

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
