"""`bin/screenshots`: the README's pictures, from real games on a throwaway server."""

import asyncio
import io
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser

from .harness import browser
from .harness.clusters import Cluster
from .harness.processes import ROOT, Site
from .harness.tables import GameTable

FOLDER = ROOT / "docs" / "screenshots"
CASTS = {
    "en": ("en-GB", "Mei Jun Lan Tao Gran Kai Bo Ying Wei Dad Lin Sam Ada Hao"),
    "zh": ("zh-CN", "小梅 阿俊 外婆 老陶 兰兰 二舅 表哥 豆豆 三姨 大伟 大姐 小弟 爷爷 阿强"),
}
PICTURES = (
    ("party", "bid", "", "short-phone", (360, 560)),
    ("party", "ready", "tv/", "tv", (1280, 720)),
    ("four", "arrange", "", "phone", (390, 700)),
)
"""The game, the phase that it is played on to, the page, and the picture's name and size."""


async def _play(table: GameTable, ports: list[int], phase: str) -> None:
    await table.open(ports)
    await table.act()
    while table.updates[0]["table"]["phase"] != phase:
        await table.act()
        await table.until(table.is_settled)


@contextmanager
def _played_to(cluster: Cluster, spec: dict[str, Any], phase: str) -> Iterator[None]:
    """The players stay connected meanwhile. Playwright has this thread's event loop."""
    table = GameTable(spec)
    with ThreadPoolExecutor(1) as thread:
        players = asyncio.new_event_loop()
        playing = _play(table, cluster.ports, phase)
        thread.submit(players.run_until_complete, playing).result()
        yield
        players.call_soon(table.close)
        thread.submit(players.run_until_complete, asyncio.sleep(0.1)).result()
        players.close()


def _take(chromium: Browser, cluster: Cluster, language: str) -> None:
    locale, cast = CASTS[language]
    site, names = f"http://{browser.HOST}:{cluster.ports[0]}", cast.split()
    tables = {
        preset: cluster.backstage("open_tables", 1, {"preset": preset}, people)[0]
        for preset, people in (("party", names[:10]), ("four", names[10:]))
    }
    for preset, phase, path, name, (width, height) in PICTURES:
        table = tables[preset]
        page = chromium.new_page(
            viewport={"width": width, "height": height}, locale=locale, device_scale_factor=2
        )
        cookie = table["players"][0]["session"]
        page.context.add_cookies([{"name": "sessionid", "value": cookie, "url": site}])
        with _played_to(cluster, table, phase):
            page.goto(f"{site}/r/{table['token']}/{path}", wait_until="networkidle")
            if page.query_selector("[data-hint]"):
                page.click("[data-hint]")
            browser.wait_for_stillness(page)
            Image.open(io.BytesIO(page.screenshot())).save(FOLDER / f"{name}-{language}.webp")
        page.context.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, browser.chromium() as chromium:
        site = Site(Path(folder), NIUNIU_ALLOWED_HOSTS=browser.HOST).set_up()
        with site.server() as server:
            for language in CASTS:
                _take(chromium, Cluster(site, [server], [server]), language)


if __name__ == "__main__":
    main()
