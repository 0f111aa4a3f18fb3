"""Browsers other than today's Chromium."""

from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect
from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from tools.harness import browser, engines

FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
IS_STILL = "return document.getAnimations().every((each) => each.playState !== 'running')"
NO_DIALOGS = """
  for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
  delete window.HTMLDialogElement;
"""
AS_IN_IOS_15 = (
    NO_DIALOGS
    + """
  window.GestureEvent = class {};
  for (const name of ["reportError", "structuredClone"]) delete window[name];
  for (const name of ["at", "findLast"]) delete Array.prototype[name];
  for (const name of ["wakeLock", "userActivation", "vibrate"]) delete Navigator.prototype[name];
  delete Object.hasOwn;
  delete Document.parseHTMLUnsafe;
  delete SubmitEvent.prototype.submitter;
"""
)
AS_IN_CHROMIUM_86 = r"""
  const isTooNew = (text) => /:(is|has|where)\(|:not\([^)]*[ ,>]/.test(text);
  const { supports } = CSS;
  CSS.supports = (...asked) => !isTooNew(asked[0]) && supports(...asked);
  for (const { prototype } of [Document, DocumentFragment, Element]) {
    for (const name of ["querySelector", "querySelectorAll", "matches", "closest"]) {
      const find = prototype[name];
      if (!find) continue;
      prototype[name] = function (selector) {
        if (isTooNew(selector)) throw new SyntaxError(selector);
        return find.call(this, selector);
      };
    }
  }
"""


def find(driver, selector):
    return WebDriverWait(driver, 30).until(lambda _: driver.find_element("css selector", selector))


def test_webkit_and_firefox_play_a_hand_and_check_its_deal(server, tmp_path):
    if not engines.are_installed():
        pytest.skip("WebKit, Firefox or a driver is not installed: see docs/development.md")
    with engines.webkit() as host, engines.firefox() as guest:
        host.get(server.url)
        find(host, "#id_nickname").send_keys("Ann")
        find(host, "[name=preset][value=party]").click()
        find(host, ".new-room button").click()
        find(host, "[data-seated=true]")
        guest.get(host.current_url)
        find(guest, "#id_nickname").send_keys("Bob")
        find(guest, "main form button").click()
        find(guest, "[data-seated=true]")
        find(host, "#who-1 [data-member]")

        def is_over(_):
            for driver in host, guest:
                turn = ".my-turn[data-hand='1'] #prompt:not(.settling) .primary"
                with suppress(WebDriverException):  # There is none, or it has just changed.
                    driver.find_element("css selector", turn).click()
            return host.find_elements("css selector", "[data-hand='2']")

        WebDriverWait(host, 90, 0.2).until(is_over)
        for driver in host, guest:
            assert find(driver, "#check[data-verdict]").get_attribute("data-verdict") == "checked"
            find(driver, "#game:not(.is-revealing)")
            assert len(driver.find_elements("css selector", ".seat .verdict")) == 2
            assert not find(driver, "#too-old").is_displayed()
            WebDriverWait(driver, 30).until(lambda waiting: waiting.execute_script(IS_STILL))
            driver.save_screenshot(tmp_path / f"{driver.name}.png")
            assert driver.execute_script(f"const faults = {FAULTS} return faults();") == []


def test_a_hand_is_played_without_what_the_oldest_browsers_lack(new_page, server):
    ann, bob = pages = [new_page(), new_page()]
    ann.add_init_script(AS_IN_IOS_15)
    bob.add_init_script(AS_IN_CHROMIUM_86)
    browser.join(bob, browser.host_a_room(ann, server.port, "Ann"), "Bob")
    ann.click("[data-open=menu]")
    expect(ann.locator("#menu.stand-in")).to_be_in_viewport(ratio=1)
    ann.mouse.click(2, 2)
    expect(ann.locator("#menu")).to_be_hidden()
    browser.play(pages)
    for page in pages:
        expect(page.locator("#check")).to_have_attribute("data-verdict", "checked")
        expect(page.locator("#too-old")).to_be_hidden()


@pytest.mark.parametrize("lack", [NO_DIALOGS, "delete Element.prototype.replaceChildren"])
def test_an_older_browser_is_told_so(new_page, server, lack):
    page = new_page()
    page.add_init_script(lack)
    page.goto(f"http://{browser.HOST}:{server.port}/")
    expect(page.locator("#too-old")).to_contain_text("too old")
