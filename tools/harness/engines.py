"""WebKit and Firefox, through Selenium. Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver


def _find(*names: str) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)


def _mini_browser() -> Path | None:
    return next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)


def are_installed() -> bool:
    tools = "WebKitWebDriver", "Xvfb", "geckodriver"
    return bool(_mini_browser() and _find("firefox-esr", "firefox") and all(map(_find, tools)))


@contextmanager
def _display() -> Iterator[str]:
    """WebKitGTK has no headless mode."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            assert screen.stdout is not None
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit() -> Iterator[WebDriver]:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(_mini_browser())
    options.add_argument("--automation")
    with _display() as display:
        service = webdriver.WebKitGTKService(
            _find("WebKitWebDriver") or "", env={**os.environ, "DISPLAY": display}
        )
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(450, 640)  # It goes no narrower.
            yield driver


@contextmanager
def firefox() -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.binary_location = _find("firefox-esr", "firefox") or ""
    options.add_argument("--headless")
    options.enable_bidi = True
    with webdriver.Firefox(options, webdriver.FirefoxService(_find("geckodriver"))) as driver:
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport={"width": 360, "height": 560}
        )
        yield driver
