"""The history pages and the export, against a club with many hands."""

import statistics
import time
import urllib.request
from typing import Any

from .clusters import MEGABYTE, Cluster
from .processes import without_proxy


def _open(cluster: Cluster, table: dict[str, Any], path: str) -> Any:
    url = f"{cluster.webs[0].url}/clubs/{table['club']}/{path}"
    headers = {"Cookie": f"sessionid={table['players'][0]['session']}"}
    return without_proxy.open(urllib.request.Request(url, headers=headers), timeout=60)


def page_times_ms(cluster: Cluster, table: dict[str, Any]) -> dict[str, float]:
    """The median of nine loads, as a player who was in nearly every stored hand."""
    me, other = (player["member"] for player in table["players"][:2])
    paths = {
        "history": "hands/",
        "own_history": f"hands/?player={me}",
        "filtered_history": f"hands/?player={me}&opponent={other}&hand_class=bull_9&result=won",
        "history_with_no_match": "hands/?hand_class=bomb",
        "statistics": "statistics/",
        "standings": "standings/?period=all",
    }
    times = {}
    for name, path in paths.items():
        taken = []
        for _ in range(9):
            started = time.monotonic()
            with _open(cluster, table, path) as response:
                response.read()
            taken.append(time.monotonic() - started)
        times[name] = round(1000 * statistics.median(taken), 1)
    return times


def export_memory(cluster: Cluster, table: dict[str, Any]) -> dict[str, float]:
    """Download every hand, watching the server's memory."""
    usage = cluster.webs[0].usage
    before = peak = usage.memory_info().rss
    hands = 0
    with _open(cluster, table, "hands.jsonl") as response:
        while chunk := response.read(MEGABYTE):
            hands += chunk.count(b"\n")
            peak = max(peak, usage.memory_info().rss)
    return {"hands": hands, "growth_mb": round((peak - before) / MEGABYTE, 1)}
