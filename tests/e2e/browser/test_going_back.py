"""Forms on a page that Back has brought out of the browser's back-forward cache."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error

from tools.harness import browser
from tools.harness.processes import wait_until


@pytest.fixture
def page(chromium):
    if not browser.find_chromium(is_whole=True):
        pytest.skip("Only Chromium's shell is installed, and it has no back-forward cache")
    with browser.launch(chromium.browser_type, is_whole=True) as whole:
        yield whole.new_page(locale="en-GB")


def send_and_go_back(page, button):
    def is_back():
        with suppress(Error):  # It is between pages.
            return page.evaluate("window.isKept")

    page.evaluate("addEventListener('pageshow', (event) => (window.isKept = event.persisted))")
    with page.expect_navigation():
        page.click(button)
    said = page.inner_text("main")
    page.evaluate("history.back()")
    wait_until(is_back, "the page from the cache", seconds=15)
    return said


def test_a_gift_and_a_task_that_are_changed_after_back_are_done(page, server):
    browser.host_a_room(page, server.port, "Host")
    club = f"http://{browser.HOST}:{server.port}{page.get_attribute('#buy-in-leave', 'data-url')}"
    page.goto(f"{club}members/give/")
    page.fill("#id_note", "Gift")
    for amount, chips in ("10", "10,010"), ("990", "11,000"):
        page.fill("#id_amount", amount)
        assert chips in send_and_go_back(page, "main form button.primary")

    page.goto(f"{club}tasks/")
    page.click("li:has-text('Play 100 hands') >> text=Edit")
    for target in "77", "100":
        page.fill("#id_target", target)
        assert f"Play {target} hands" in send_and_go_back(page, "main form button.primary")
