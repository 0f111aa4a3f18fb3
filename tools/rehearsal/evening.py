"""The evening itself: people arrive, do as they please, and go home."""

import math
import random
import time
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Browser

from tools.harness import browser
from tools.harness.processes import Site

from . import checks
from .relative import Relative

NAMES = ("老王", "Mei", "Auntie Lan", "小明", "Jun", "阿强", "Tao", "二舅", "Bo", "奶奶")
CLOCKS = {"ready": 5, "call": 4, "bet": 5, "arrange": 5}
SETTLE_EVERY_SECONDS = 20


@dataclass
class Report:
    hands: int = 0
    faults: list[str] = field(default_factory=list)


def rehearse(
    chromium: Browser,
    folder: Path,
    seed: int,
    preset: str,
    hands: int,
    people: int = 4,
    time_scale: float = 1,
) -> Report:
    """`time_scale` shortens the table's clocks and people's absences alike."""
    clocks = {name: math.ceil(seconds * time_scale) for name, seconds in CLOCKS.items()}
    report, dice = Report(), random.Random(seed)
    site = Site(folder, NIUNIU_ALLOWED_HOSTS=browser.HOST)
    database = site.data_dir / "niuniu.sqlite3"
    with site.server() as server:
        *family, tv = everyone = [
            Relative(chromium, name, random.Random(dice.random()), report.faults, time_scale)
            for name in (*NAMES[:people], "TV")
        ]
        link = None
        for each in family:
            link = each.arrive(server.port, link, {"preset": preset, "clocks": clocks, "hands": 3})
        _set_up_the_tv(tv, family[0].link)
        settled_at = moved_at = time.monotonic()
        while report.hands < hands and not report.faults:
            dice.choice(family).act()
            tv.page.wait_for_timeout(30)
            ((played,),) = checks.query(database, "SELECT count(*) FROM tables_hand")
            if played > report.hands:
                report.hands, moved_at = played, time.monotonic()
            if time.monotonic() > moved_at + 240:
                report.faults.append("the table stood still for four minutes")
            if time.monotonic() > settled_at + SETTLE_EVERY_SECONDS * time_scale:
                report.faults += checks.screens_agree(
                    [each for each in everyone if not each.is_away]
                )
                settled_at = time.monotonic()
        _go_home(family, tv, database, report)
        if site.run("audit").returncode:
            report.faults.append("the audit found faults")
        if "Traceback" in server.log:
            report.faults.append(server.log)
        for each in everyone:
            each.page.context.close()
    return report


def _set_up_the_tv(tv: Relative, link: str) -> None:
    tv.link = link
    tv.page.set_viewport_size({"width": 1280, "height": 720})
    tv.page.goto(f"{link}tv/")
    tv.page.fill("#id_nickname", tv.name)
    tv.page.click("main form button")
    tv.page.wait_for_selector("#game")


def _go_home(family: list[Relative], tv: Relative, database: Path, report: Report) -> None:
    """The owner closes the room, which must end its hand and send every stack home."""
    for each in family:
        each.come_back()
        each.page.goto(each.link)
    owner = family[0].page
    owner.wait_for_selector("#hosting button", state="attached")
    owner.keyboard.press("Escape")
    owner.click("[data-open=menu]")
    owner.click("#hosting [data-send*=close]")
    give_up_at = time.monotonic() + 90
    while checks.query(database, "SELECT 1 FROM tables_seat") and time.monotonic() < give_up_at:
        owner.wait_for_timeout(200)
    if checks.query(database, "SELECT 1 FROM tables_seat"):
        report.faults.append("the room closed, and someone stayed seated")
    tv.page.wait_for_selector(".qr", state="hidden")
    for each in family:
        each.page.goto(each.link.partition("/r/")[0])
        each.page.wait_for_timeout(200)
        report.faults += checks.chips_were_explained(each, database)
