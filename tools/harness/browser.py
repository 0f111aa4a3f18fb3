"""Playing in a real browser, as a person would. The browser tests and the screenshots share it."""

import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from playwright.sync_api import Browser, BrowserType, Page, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

HOST = "table.test"
"""A name for loopback that browsers do not trust, so pages are plain HTTP as on a home network."""
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1440, "height": 900}
_ASKED = ".my-turn #prompt:not(.settling)"
_WHERE_IT_IS = """(asked) =>
  [Number(game.dataset.hand), game.dataset.phase, document.querySelector(asked) !== null]"""


def find_chromium(*, is_whole: bool = False) -> str | None:
    """The shell opens a page in a fraction of the time, but has no back-forward cache."""
    usual = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    names = (os.environ.get("CHROMIUM", ""), *usual[is_whole:])
    return next(filter(None, map(shutil.which, names)), None)


def launch(kind: BrowserType, *, is_whole: bool = False) -> Browser:
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
    return kind.launch(
        executable_path=find_chromium(is_whole=is_whole),
        args=[rules, "--no-proxy-server"],
        ignore_default_args=["--disable-back-forward-cache"],
    )


@contextmanager
def chromium(*, is_whole: bool = False) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, is_whole=is_whole)


def host_a_room(page: Page, port: int, nickname: str, rules: dict[str, Any] | None = None) -> str:
    page.goto(f"http://{HOST}:{port}/")
    page.fill("#id_nickname", nickname)
    page.click('form[action="/rooms/new/"] button')
    page.wait_for_url("**/r/*/")
    link = page.url
    if rules:
        change_the_rules(page, rules)
    buy_in(page)
    return link


def change_the_rules(page: Page, rules: dict[str, Any]) -> None:
    """From the table, and back to it."""
    page.goto(f"{page.url}rules/")
    page.click("details:has([type=file]) summary")
    page.set_input_files(
        "[type=file]",
        {
            "name": "rules.json",
            "mimeType": "application/json",
            "buffer": json.dumps(rules).encode(),
        },
    )
    with page.expect_navigation():
        page.click("[name=import]")
    page.click("[name=apply]")


def join(page: Page, link: str, nickname: str) -> None:
    page.goto(link)
    page.fill("#id_nickname", nickname)
    page.click("main form button")
    buy_in(page)


def buy_in(page: Page) -> None:
    """A room that keeps a score seats people without asking."""
    page.wait_for_selector("#buy-in[open], [data-seated=true]")
    if page.query_selector("#buy-in[open]"):
        page.click("#buy-in-confirm")
    page.wait_for_selector("#buy-in", state="hidden")


def choose_from_menu(page: Page, dialog: str) -> None:
    page.click("[data-open=menu]")
    page.click(f"#menu [data-open={dialog}]")


def phase_of(page: Page) -> tuple[int, str]:
    hand, phase = page.evaluate("[game.dataset.hand, game.dataset.phase]")
    return int(hand), phase


def take_turn(page: Page, spots: int = 1) -> None:
    """Do what the prompt asks, if it asks anything: the last gold button, or else the hint."""
    if not page.query_selector(_ASKED):
        return
    with suppress(PlaywrightTimeout):
        if page.query_selector("#slip"):
            for _ in range(min(spots, int(page.get_attribute("#slip", "data-spots") or 1))):
                page.click("[data-stake] >> nth=0", timeout=1500)
        elif page.query_selector("[data-hint]"):
            page.click("[data-hint]", timeout=1500)
            if page.is_disabled("#show"):
                page.click("#prompt [data-send*=picked]", timeout=1500)
                return
        page.click("#prompt .primary >> nth=-1", timeout=1500)


def play(
    pages: list[Page], until: str = "end", *, spots: int = 1, idle: Page | None = None
) -> None:
    """Play the coming hand, or the one under way, to a phase or to its end."""
    number, give_up_at = phase_of(pages[0])[0], time.monotonic() + 60
    goal = (number + 1, "ready") if until == "end" else (number, until)
    while True:
        have_all_arrived = True
        for page in pages:
            hand, phase, is_asked = page.evaluate(_WHERE_IT_IS, _ASKED)
            if (hand, phase) != goal:
                have_all_arrived = False
                if is_asked and (page is not idle or phase == "ready"):
                    take_turn(page, spots)
        if have_all_arrived:
            return
        if time.monotonic() > give_up_at:
            raise TimeoutError(f"The table is at {phase_of(pages[0])}, not {goal}.")
        pages[0].wait_for_timeout(40)


def wait_for_stillness(page: Page) -> None:
    page.wait_for_function(
        "() => document.getAnimations().every((each) => each.playState !== 'running')"
    )
