"""An installation in either mode, with the hazards that it has been rigged for."""

import random
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tools.harness.clusters import Cluster
from tools.harness.processes import Process, Server, Site, wait_until
from tools.harness.services import PostgreSQL, Redis

from . import disk
from .clock import Clock
from .line import Line

Dice = random.Random


@dataclass(frozen=True)
class Hazard:
    name: str
    strike: Callable[[Dice], AbstractContextManager[object]]
    """It lasts as long as the context."""
    lasts: bool = True
    is_seen_by: tuple[Server, ...] = ()
    """The servers whose `/healthz` must come to say that the database fails."""


Rig = tuple[Cluster, list[Hazard]]


@contextmanager
def embedded(folder: Path, *, has_own_disk: bool) -> Iterator[Rig]:
    site = Site(folder)
    clock, database = Clock(site), site.data_dir / "niuniu.sqlite3"

    @contextmanager
    def lock(_: Dice) -> Iterator[None]:
        with closing(sqlite3.connect(database, timeout=20, check_same_thread=False)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def fill(_: Dice) -> Iterator[None]:
        with closing(sqlite3.connect(database, timeout=20)) as file:
            file.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # Or the log has room to spare.
        with disk.filled(site.data_dir):
            yield

    with ExitStack() as running:
        if has_own_disk:
            running.enter_context(disk.mounted(site.data_dir))
        server = running.enter_context(site.server())
        wait_until(server.is_healthy, "the jobs")
        hazards = [
            Hazard("lock SQLite", lock, is_seen_by=(server,)),
            _freeze(server),
            *_steps(clock),
        ]
        if has_own_disk:
            hazards.append(Hazard("fill SQLite's disk", fill, is_seen_by=(server,)))
        yield Cluster(site, [server], [server]), hazards


@contextmanager
def scale_out(folder: Path, *, has_own_disk: bool) -> Iterator[Rig]:
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as running:
        database = PostgreSQL(folder, disk.mounted if has_own_disk else None)
        running.enter_context(database)
        redis = running.enter_context(Redis(folder))
        site = Site(folder, DATABASE_URL=database.url, REDIS_URL=redis.url)
        clock = Clock(site)
        site.run("migrate").check_returncode()
        jobs = [site.process(name) for name in ("worker", "beat")]
        webs = [site.server("web") for _ in range(2)]
        hazards = [_freeze(database, *webs), _freeze(redis), *_steps(clock)]
        for process in *jobs, *webs:
            for setting, service in ("DATABASE_URL", database), ("REDIS_URL", redis):
                line = running.enter_context(Line(service.port))
                url = service.url.replace(f":{service.port}/", f":{line.port}/")
                process.environment[setting] = url
                if (process.kind, service) != ("beat", database):
                    hazards.append(_cut(process, service, line))
            running.enter_context(process)
        if has_own_disk:
            hazards += [Hazard("fill PostgreSQL's disk", lambda _: _starved(database))] * 2
        wait_until(webs[0].is_healthy, "the jobs")
        yield Cluster(site, webs, [database, redis, *jobs, *webs]), hazards


def _freeze(process: Process, *watchers: Server) -> Hazard:
    return Hazard(f"freeze {process.kind}", lambda _: process.frozen(), is_seen_by=watchers)


def _cut(process: Process, service: Process, line: Line) -> Hazard:
    is_told = isinstance(service, PostgreSQL)
    return Hazard(
        f"cut {process.kind} from {service.kind}",
        lambda dice: line.cut(loses_connections=dice.random() < 0.5),
        is_seen_by=(process,) if is_told and isinstance(process, Server) else (),
    )


def _steps(clock: Clock) -> list[Hazard]:
    @contextmanager
    def step(sign: int, dice: Dice) -> Iterator[None]:
        clock.step(sign * dice.choice([2, 20, 3600]))
        yield

    return [
        Hazard("set the clock back", partial(step, -1), lasts=False),
        Hazard("set the clock forward", partial(step, 1), lasts=False),
    ]


@contextmanager
def _starved(database: PostgreSQL) -> Iterator[None]:
    """PostgreSQL stops if its log cannot grow, and a service manager would start it again."""
    with disk.filled(database.home):
        yield
    if not database.is_ready():
        database.kill()
        database.start()
