"""The first screens, on the shortest phone: the front page, an invitation and the rules editor."""

import pytest
from playwright.sync_api import expect

from tools.harness import browser

SHORT = {"width": 360, "height": 560}


def expect_on_screen(page, selector):
    found = page.locator(selector).all()
    assert found
    for each in found:
        expect(each).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("locale", ["zh-CN", "en-GB"])
def test_a_newcomer_need_not_scroll_to_join_or_host(new_page, server, locale):
    host, guest = (new_page(SHORT, expected=["400"], locale=locale) for _ in range(2))
    guest.goto(f"http://{browser.HOST}:{server.port}/")
    guest.fill("#code", "1234")
    guest.keyboard.press("Enter")
    expect(guest.locator("#code")).to_be_focused()
    expect_on_screen(guest, "#code, #code-error, #id_nickname, main form button")
    assert guest.evaluate("scrollY") == 0
    guest.goto(browser.host_a_room(host, server.port, "Mei"))
    expect_on_screen(guest, ".invitation > *, #id_nickname, main form button")


def test_the_editors_taps_fit_one_screen_and_set_the_rules(table_for):
    (host,) = table_for("Ann", viewport=SHORT)
    host.goto(rules := f"{host.url}rules/")
    expect_on_screen(host, ".taps button, [name=apply]")
    last, actions = (host.locator(s).bounding_box() for s in ("#specials-row", ".editor-actions"))
    assert last["y"] + last["height"] <= actions["y"]
    for label in "8", "20", "5/10", "Bull N pays N", "Bomb", "Five small", "Pair":
        host.locator(".taps").get_by_role("button", name=label).first.click()
    expect(host.locator("#pays-note")).to_contain_text("Bull 9 ×9")
    host.click("#players-row [data-other]")
    expect(host.locator("#id_players")).to_be_focused()
    host.select_option("#id_players", "9")
    host.click("summary:text('Special hands and the deck')")
    host.select_option("#id_deck", "40")
    expect(host.locator("#first-fault")).to_contain_text("This deck has hands for 8 players.")
    host.select_option("#id_deck", "52")
    with host.expect_navigation():
        host.click("[name=apply]")
    host.goto(rules)
    expect(host.locator(".taps [aria-pressed=true]")).to_have_text(
        [
            "Four-player",
            "Other9",
            "20",
            "5/10",
            "Bull N pays N",
            "Five flowers×10",
            "Bomb×11",
            "Pair×10",
        ]
    )
    ranks = [host.input_value(f"[name='specials.{n}']") for n in ("pair", "five_flowers", "bomb")]
    assert ranks == ["1", "2", "3"]


def test_special_hands_follow_the_pay_table_from_what_the_form_holds(table_for):
    (host,) = table_for("Ann", viewport=SHORT)
    host.goto(f"{host.url}rules/")
    host.locator("[name='multipliers.five_small']").evaluate("(field) => (field.value = 20)")
    for label in "Four flowers", "Pair", "Bull N pays N", "Bull-bull ×4":
        host.locator(".taps").get_by_role("button", name=label).first.click()
        least = int(host.input_value("[name='multipliers.bull_bull']"))
        pays = host.locator("[data-rank][aria-pressed=true] small").all_text_contents()
        assert min(int(each[1:]) for each in pays) >= least
    assert host.input_value("[name='multipliers.five_small']") == "19"
    lowest = "pair", "four_flowers", "five_small", "five_flowers"
    assert [host.input_value(f"[name='specials.{name}']") for name in lowest] == list("1234")
