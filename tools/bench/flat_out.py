"""What an action costs when tables play as fast as they can, beside the floor and the peer."""

import statistics
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

from tools.harness.clusters import Cluster
from tools.harness.load import Figures, Run, drive, seated
from tools.harness.tables import UNHURRIED, GameTable, floor_tables, game_tables

from . import rivals

RUNS = 5
PARTY = UNHURRIED | {"preset": "party", "hands": None}
PARTY_SEATS = 10
_FLOOR_OF = {"": "floor_", "party_": "party_floor_", "peer_": "floor_", "durable_peer_": "floor_"}


async def measure(
    cluster: Cluster, tables: list[GameTable], folder: Path, seconds: float, *, with_peer: bool
) -> Figures:
    """Each in turn, five times over, so that a noisy neighbour costs them all alike."""
    async with AsyncExitStack() as running:
        floor, count = running.enter_context(rivals.Floor(folder)), len(tables)
        bare, bare_party = floor_tables(count), floor_tables(count, PARTY_SEATS)
        party = game_tables(cluster, count, PARTY, PARTY_SEATS)
        await running.enter_async_context(seated(bare + bare_party, [floor.port]))
        await running.enter_async_context(seated(party, cluster.ports))
        turns: dict[str, Callable[[], Awaitable[Run]]] = {
            "floor_": partial(drive, bare, seconds / 2, floor.cpu_seconds),
            "": partial(drive, tables, seconds, cluster.cpu_seconds),
            "party_floor_": partial(drive, bare_party, seconds / 2, floor.cpu_seconds),
            "party_": partial(drive, party, seconds, cluster.cpu_seconds),
        }
        for name in ("peer_", "durable_peer_") if with_peer else ():
            peer = running.enter_context(rivals.Peer(folder, durable=name != "peer_"))
            turns[name] = partial(peer.drive, count, seconds)
        for warm_up in turns.values():
            await warm_up()
        rounds = [{name: await turn() for name, turn in turns.items()} for _ in range(RUNS)]
    sizes = [size for table in tables for size in table.sizes]
    return _medians(rounds) | {
        "update_bytes_median": statistics.median(sizes),
        "update_bytes_mean": round(statistics.mean(sizes)),
    }


def _medians(rounds: list[dict[str, Run]]) -> Figures:
    """A run is compared with the floor of its own round."""
    figures: Figures = {}
    for name in rounds[0]:
        runs = [each[name] for each in rounds]
        figures[f"{name}cpu_ms_per_action"] = statistics.median(run.cpu_ms for run in runs)
        figures[f"{name}actions_per_second"] = statistics.median(run.per_second for run in runs)
        if floor := _FLOOR_OF.get(name):
            times = [round(each[name].cpu_ms / each[floor].cpu_ms, 1) for each in rounds]
            figures[f"{name}times_the_floor"] = statistics.median(times)
            figures[f"{name}times_the_floor_each_run"] = times
    return figures
