"""The table on a slow phone: 1.6 Mbit/s, 150 ms away, with a quarter of the processor."""

import asyncio
import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page

from tools.harness import browser
from tools.harness.clusters import Cluster
from tools.harness.load import Figures
from tools.harness.processes import Site
from tools.harness.tables import UNHURRIED, GameTable

VISITS = 7
SHOWDOWNS = 3
_LINE = {"latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
_UNTIL_USABLE = """new MutationObserver(() => {
  if (document.querySelector("#prompt button, #prompt p")) window.usableAt ??= performance.now();
}).observe(document, { childList: true, subtree: true });"""
_FETCHED = """() => performance.getEntriesByType("resource")
  .filter((each) => each.transferSize).map((each) => [each.name, each.transferSize])"""
_UNTIL_MARKED = """addEventListener("click", ({ timeStamp }) => {
  const note = () => document.querySelector(".sent") ? performance.now() - timeStamp : -1;
  requestAnimationFrame(() => setTimeout(() => (window.marked = note())));
});"""
_FRAMES = """() => { window.frameTimes = new Promise((done) => {
  const times = [];
  const note = (time) => {
    times.push(time);
    if (!document.querySelector(".spot.revealed")) times.splice(0, times.length - 1);
    if (time - times[0] < 5000) requestAnimationFrame(note); else done(times);
  };
  requestAnimationFrame(note);
}); }"""


@contextmanager
def _server(folder: Path) -> Iterator[Cluster]:
    site = Site(folder, NIUNIU_ALLOWED_HOSTS=browser.HOST).set_up()
    with site.server() as server:
        yield Cluster(site, [server], [server])


@contextmanager
def _phone(chromium: Browser, cluster: Cluster, table: dict[str, Any]) -> Iterator[Page]:
    """With an empty cache, as the first player, once the table can be used."""
    site = f"http://{browser.HOST}:{cluster.ports[0]}"
    with chromium.new_context(viewport={"width": 360, "height": 560}, locale="zh-CN") as context:
        cookie = table["players"][0]["session"]
        context.add_cookies([{"name": "sessionid", "value": cookie, "url": site}])
        page = context.new_page()
        page.add_init_script(_UNTIL_USABLE + _UNTIL_MARKED)
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", _LINE | {"offline": False})
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(f"{site}/r/{table['token']}/")
        page.wait_for_function("() => window.usableAt")
        yield page


def _visits(chromium: Browser, cluster: Cluster) -> Figures:
    (table,), times = cluster.backstage("open_tables", 1, {}), []
    for _ in range(VISITS):
        with _phone(chromium, cluster, table) as page:
            times.append(page.evaluate("usableAt"))
            first = page.evaluate(_FETCHED)
            page.goto(page.url)
            page.wait_for_function("() => window.usableAt")
            again = [url for url, _size in page.evaluate(_FETCHED) if "/static/" in url]
    return {
        "phone_now": {
            "usable_ms": round(statistics.median(times)),
            "requests": 1 + len(first),
            "static_kb": sum(size for url, size in first if "/static/" in url) // 1000,
            "static_files_fetched_again": len(again),
        }
    }


def _tap(chromium: Browser, cluster: Cluster) -> Figures:
    """The server is frozen, so that what is seen cannot be its answer."""
    times = []
    for table in cluster.backstage("open_tables", 3, {}):
        with _phone(chromium, cluster, table) as page:
            page.wait_for_selector("#prompt:not(.settling)")
            with cluster.webs[0].frozen():
                page.click("#prompt .primary")
                times.append(page.wait_for_function("() => window.marked").json_value())
    if min(times) < 0:
        raise RuntimeError("A tap was not marked.")
    return {"phone_tap_shown_ms_most": round(max(times))}


async def _play_a_hand(cluster: Cluster, spec: dict[str, Any]) -> None:
    table = GameTable(spec)
    await table.open(cluster.ports)
    await table.until(table.is_settled)
    hand = table.updates[0]["table"]["hand"]
    while table.updates[0]["table"]["hand"] == hand:
        await asyncio.sleep(0.1)
        await table.act()
    await asyncio.sleep(6)
    table.close()


def _showdown(chromium: Browser, cluster: Cluster) -> Figures:
    """Of the 60 frames a second that were due in the 5 s after the last of ten had shown."""
    (table,) = cluster.backstage("open_tables", 1, UNHURRIED | {"preset": "party"}, 10)
    dropped = []
    with _phone(chromium, cluster, table) as page, ThreadPoolExecutor() as players:
        for _ in range(SHOWDOWNS):
            playing = players.submit(asyncio.run, _play_a_hand(cluster, table))
            page.wait_for_selector('#game[data-phase="bet"]')
            page.evaluate(_FRAMES)
            playing.result()
            times = page.evaluate("frameTimes")
            dropped.append(1 - (len(times) - 1) / round((times[-1] - times[0]) * 0.06))
    return {"phone_showdown_dropped_percent": round(100 * statistics.median(dropped), 1)}


def measure(folder: Path) -> Figures:
    if not browser.find_chromium():
        return {"phone_skipped": "Chromium is missing"}
    with _server(folder) as cluster, browser.chromium() as chromium:
        return _visits(chromium, cluster) | _tap(chromium, cluster) | _showdown(chromium, cluster)
