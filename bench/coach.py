"""`python -m bench.coach`: what twenty people reading reviews cost the tables that are playing."""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from . import clusters
from .clusters import Cluster
from .load import Run, drive, seated, stagger
from .tables import UNHURRIED, GameTable, game_tables

READERS = 20
PLAYING_TABLES = 50
HANDS_IN_A_SITTING = 10
TURN_SECONDS = 4


async def _finished_sittings(cluster: Cluster, turns: int) -> Iterator[list[GameTable]]:
    """For each turn, tables whose hands nobody has reviewed yet."""
    each = READERS // 4
    tables = game_tables(cluster, each * turns, UNHURRIED | {"preset": "bid"})

    async def play(table: GameTable) -> None:
        await table.until(table.is_settled)
        while table.updates[0]["table"]["hand"] <= HANDS_IN_A_SITTING:
            await table.act()

    async with seated(tables, cluster.ports):
        await asyncio.gather(*map(play, tables))
    return (tables[start : start + each] for start in count(0, each))


async def _get(port: int, path: str, session: str) -> str:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    head = f"GET {path} HTTP/1.0\r\nHost: 127.0.0.1\r\nCookie: sessionid={session}\r\n\r\n"
    writer.write(head.encode())
    answer = (await reader.read()).decode()
    writer.close()
    return answer


async def _read(port: int, table: dict[str, Any], session: str) -> list[float]:
    """A sitting's summary, then one of its hands. Returns how long each took."""
    room = f"/r/{table['token']}"
    moved = await _get(port, f"{room}/hands/{HANDS_IN_A_SITTING}/", session)
    hand = moved.partition("Location: ")[2].split()[0]
    waits = []
    for path, mark in (f"{room}/sittings/1/", 'id="coach"'), (hand, 'id="review"'):
        started = time.monotonic()
        if mark not in await _get(port, path, session):
            raise RuntimeError(f"{path} has no review.")
        waits.append(time.monotonic() - started)
    return waits


async def measure(cluster: Cluster, turns: int) -> None:
    sittings = await _finished_sittings(cluster, turns)
    tables, quiet, busy, waits = game_tables(cluster, PLAYING_TABLES), Run(), Run(), []
    async with seated(tables, cluster.ports):
        await stagger(tables)
        for _ in range(turns):
            quiet += await drive(tables, TURN_SECONDS, cluster.cpu_seconds, paced=True)
            readers = (
                _read(cluster.ports[0], table.spec, player["session"])
                for table in next(sittings)
                for player in table.spec["players"]
            )
            reading = asyncio.gather(*readers)
            while not reading.done():
                busy += await drive(tables, TURN_SECONDS / 2, cluster.cpu_seconds, paced=True)
            waits += [wait for reader in await reading for wait in reader]
    for name, run in ("Quiet", quiet), (f"With {READERS} readers", busy):
        print(f"{name}: p50 {run.percentile_ms(50)} ms, p99 {run.percentile_ms(99)} ms")
    print(f"A reader's wait: median {statistics.median(waits):.2f} s, longest {max(waits):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=6)
    turns = parser.parse_args().turns
    with tempfile.TemporaryDirectory() as folder, clusters.embedded(Path(folder)) as cluster:
        asyncio.run(measure(cluster, turns))


if __name__ == "__main__":
    main()
