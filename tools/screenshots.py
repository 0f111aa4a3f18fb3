"""`bin/screenshots`: the README's pictures, from a real game on a throwaway server."""

import tempfile
from pathlib import Path
from typing import Any

from tools.harness.processes import ROOT, Site

from .harness import browser

FOLDER = ROOT / "docs" / "screenshots"
CASTS = {
    "en": ("en-GB", ["Mei", "Jun", "Lan", "Tao"]),
    "zh": ("zh-CN", ["小梅", "阿俊", "兰兰", "老陶"]),
}


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder), NIUNIU_ALLOWED_HOSTS=browser.HOST).server() as server,
        browser.chromium() as chromium,
    ):
        for language, (locale, names) in CASTS.items():
            sizes: list[Any] = [browser.DESKTOP, *[browser.PHONE] * 3]
            pages = desktop, phone, *_ = [
                chromium.new_page(viewport=size, locale=locale) for size in sizes
            ]
            link = browser.host_a_room(desktop, server.port, names[0])
            for page, name in zip(pages[1:], names[1:], strict=True):
                browser.join(page, link, name)
            for page, phrase in (desktop, "hello"), (phone, "again"):
                page.dispatch_event(f"[data-send*={phrase}]", "click")
            browser.play(pages)
            browser.play(pages, until="arrange")
            phone.click("[data-hint]")
            phone.wait_for_selector(".bubble", state="detached")
            browser.wait_for_stillness(phone)
            phone.screenshot(path=FOLDER / f"phone-{language}.png")
            browser.play(pages)
            browser.wait_for_stillness(desktop)
            desktop.screenshot(path=FOLDER / f"desktop-{language}.png")
            for page in pages:
                page.context.close()


if __name__ == "__main__":
    main()
