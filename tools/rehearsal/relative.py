"""One person at the rehearsal, who acts only through what is on their screen."""

import random
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Browser, ConsoleMessage, Error, Response

from tools.harness import browser

WATCH = Path(__file__).with_name("watch.js")
TAP_MS = 1500
_SCREEN = """() => [location.href, document.querySelector("dialog[open]")?.id, document.body
  .innerHTML.replace(/<div id="clock".*?<[/]div>|<span class="ring[^>]*>|settling/g, "")].join()"""


class Relative:
    def __init__(
        self,
        chromium: Browser,
        name: str,
        dice: random.Random,
        faults: list[str],
        time_scale: float,
    ) -> None:
        self.name, self.dice, self._faults = name, dice, faults
        self._time_scale = time_scale
        self.link, self.member = "", 0
        self.read: list[tuple[str, str]] = []
        """Each result and notice that their screen has shown, with its kind."""
        self.left_at_once = 0
        self._back_at = 0.0
        self.page = page = chromium.new_page(
            viewport={"width": 360, "height": 560},
            locale=dice.choice(["zh-CN", "en-GB", "zh-TW"]),
            reduced_motion="reduce",
        )
        page.expose_function("report", self._report)
        page.add_init_script(path=WATCH)
        page.on("dialog", lambda question: question.accept())
        page.on("pageerror", lambda error: self.fault(f"script error: {error}"))
        page.on("console", self._check_console)
        page.on("response", self._check_response)

    def fault(self, what: str) -> None:
        self._faults.append(f"{self.name}: {what}")

    def _report(self, kind: str, text: str) -> None:
        if kind == "fault":
            self.fault(text)
        else:
            self.read.append((kind, " ".join(text.split())))

    def _check_console(self, line: ConsoleMessage) -> None:
        is_the_network = "Failed to" in line.text or "WebSocket" in line.text
        if line.type == "error" and not is_the_network:
            self.fault(f"console: {line.text}")

    def _check_response(self, response: Response) -> None:
        is_the_lock = response.status == 403 and response.url.startswith(self.link)
        if response.status >= 400 and not is_the_lock:
            self.fault(f"{response.status} from {response.url}")

    def tap(self, selector: str, *, twice: bool = False) -> bool:
        """Tap one of the buttons that match, if any is offered, and see that something happens."""
        within = "dialog[open] " if self.page.locator("dialog[open]").count() else ""
        offered = self.page.locator(f"{within}:is({selector}):enabled:visible:not(.settling *)")
        with suppress(Error):  # It went as the finger came.
            if not (buttons := offered.element_handles()):
                return False
            button = self.dice.choice(buttons)
            label, before = button.text_content(), self.page.evaluate(_SCREEN)
            button.click(click_count=1 + twice, delay=60 * twice, timeout=TAP_MS)
            if not twice and not self._comes_true(f"(before) => ({_SCREEN})() !== before", before):
                self.fault(f"nothing came of a tap on {label!r}")
            return True
        return False

    def _comes_true(self, condition: str, argument: object) -> bool:
        give_up_at = time.monotonic() + 10
        while not self.page.evaluate(condition, argument):
            if time.monotonic() > give_up_at:
                return False
            self.page.wait_for_timeout(50)
        return True

    @property
    def is_away(self) -> bool:
        return self._back_at > 0

    def come_back(self) -> None:
        self._back_at = 0
        self.page.context.set_offline(False)

    def act(self) -> None:
        if time.monotonic() < self._back_at:
            return
        if self._back_at:
            self.come_back()
        whims: dict[Callable[[], object], float] = {
            self.play: 60,
            lambda: self.play(twice=True): 8,
            self.page.reload: 1,
            self.go_back: 1,
            self.go_offline: 0.7,
            self.doze: 1,
            self.stand_up: 0.7,
            lambda: self.in_menu("#autoplay button"): 1,
            lambda: self.in_menu("[data-stay-ready]"): 1,
            lambda: self.in_menu("#my-seat [data-send]"): 0.5,
            lambda: self.in_menu("#hosting [role=switch], #hosting [data-send*=start]"): 3,
            self.change_the_rules: 1.5,
            self.stand_someone_up: 0.7,
        }
        with suppress(Error):  # The page was loading.
            self.dice.choices(list(whims), list(whims.values()))[0]()

    def play(self, *, twice: bool = False) -> None:
        if self.page.locator("dialog[open]").count():
            if not self.tap("#buy-in-confirm, #final-again, #relief", twice=twice):
                self.page.keyboard.press("Escape")
        elif not self.tap("#poll [data-send], [data-seen]", twice=twice):
            self.tap("[data-stake], [data-hint]")
            if not self.tap("#prompt .primary:not([data-open=invite])", twice=twice):
                self.tap("#prompt [data-send*=picked]", twice=twice)

    def doze(self) -> None:
        self._back_at = time.monotonic() + self.dice.uniform(4, 25) * self._time_scale

    def go_offline(self) -> None:
        self.page.wait_for_load_state()
        self.page.context.set_offline(True)
        self.doze()

    def go_back(self) -> None:
        self.page.goto(self.link.partition("/r/")[0])
        self.page.go_back()

    def stand_up(self) -> None:
        if self.tap("[data-open=menu]") and self.tap("[data-open=exit-dialog]"):
            self.left_at_once += self.tap("#exit button")
            self.page.keyboard.press("Escape")

    def in_menu(self, selector: str) -> None:
        """A switch that stops play is more often turned back than on."""
        if self.tap("[data-open=menu]"):
            stops = "[data-send*=pause][aria-checked=true], [data-send*=lock][aria-checked=true]"
            _ = self.tap(stops) or self.tap(selector)
            self.page.keyboard.press("Escape")

    def stand_someone_up(self) -> None:
        if self.tap(".seat [data-member]"):
            self.tap("[data-send*=dismiss], [data-send*=pass_host]")
            self.page.keyboard.press("Escape")

    def change_the_rules(self) -> None:
        if not self.page.locator("#hosting a").count():
            return
        try:
            self.page.goto(f"{self.link}rules/")
            self.page.evaluate(
                "document.querySelectorAll('details').forEach((d) => (d.open = true))"
            )
            self.page.fill("#id_hands", str(self.dice.randint(2, 6)), timeout=TAP_MS)
            self.page.fill("#id_bet_steps", self.dice.choice(["1, 2", "1, 2, 5", "2, 4"]))
            self.page.click("[name=apply]")
        finally:
            self.page.goto(self.link)

    def arrive(self, port: int, link: str | None, rules: dict[str, object]) -> str:
        if link:
            browser.join(self.page, link, self.name)
        self.link = link or browser.host_a_room(self.page, port, self.name, rules)
        self.member = int(self.page.get_attribute("#game", "data-me") or 0)
        return self.link
