from playwright.sync_api import expect

from tools.harness import browser
from tools.harness.browser import play


def test_a_party_seats_people_by_their_names_and_a_bot_gives_way_to_a_latecomer(new_page, server):
    pages = host, mei = new_page(locale="zh-CN"), new_page()
    late = new_page()
    host.goto(f"http://{browser.HOST}:{server.port}/")
    host.click("label:has-text('十人牛牛')")
    host.fill("#id_nickname", "欧阳司马诸葛上官")
    host.keyboard.press("Enter")
    host.wait_for_selector("[data-seated=true]")
    browser.join(mei, host.url, "Mei")
    for seat in range(2, 10):
        host.click("#prompt [data-send*=add_bot]")
        host.wait_for_selector(f"#who-{seat} [data-bot]")
    play(pages)
    for page in pages:
        expect(page.locator("#check")).to_have_attribute("data-verdict", "checked")

    late.goto(host.url)
    late.fill("#id_nickname", "Late")
    late.keyboard.press("Enter")
    late.click("text=Take its seat")
    late.wait_for_selector("[data-seated=true]")
    expect(host.locator("#who-9")).to_contain_text("Late")


def test_picking_by_hand_follows_the_rooms_own_counting_with_forty_cards(table_for):
    rules = {"preset": "home", "deck": 40, "arranging": "manual", "three_six": "swapped"}
    pages = ann, _ = table_for("Ann", "Bob", rules=rules | {"clocks": None})
    play(pages, until="arrange")
    cards = ann.eval_on_selector_all("#mine input", "(all) => all.map((each) => each.value)")
    for card in cards[:3]:
        ann.check(f"#mine [value='{card}']")
    points = [int({"A": 1, "T": 10, "3": 6, "6": 3}.get(card[0], card[0])) for card in cards[:3]]
    verdict = "Not a bull." if sum(points) % 10 else "A bull! Now show."
    expect(ann.locator("#sum")).to_have_text(
        f"{' + '.join(map(str, points))} = {sum(points)} · {verdict}"
    )
    play(pages)
    expect(ann.locator("#check")).to_have_text("✓ Deal checked")


def test_a_bot_that_gives_way_in_mid_hand_keeps_its_seat_while_its_cards_are_read(
    table_for, new_page
):
    (ann,) = table_for("Ann", rules={"preset": "party", "players": 2, "clocks": None})
    ann.click("#prompt [data-send*=add_bot]")
    play([ann], until="bid")
    late = new_page()
    late.goto(ann.url)
    late.fill("#id_nickname", "Late")
    late.keyboard.press("Enter")
    late.click("text=Take its seat")
    expect(ann.locator("#info")).to_contain_text("waiting for a seat")
    ann.evaluate("""() => new MutationObserver(() => {
        if (document.querySelector("#spots-1 .revealed")) window.shownAt ??= performance.now();
        else if (window.shownAt) window.shownFor ??= performance.now() - shownAt;
    }).observe(document.querySelector("#seat-1"), { childList: true, subtree: true })""")
    play([ann])
    late.wait_for_selector("[data-seated=true]")
    assert ann.wait_for_function("() => window.shownFor").json_value() > 2000
