from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scripts import browser
from scripts.browser import play

SCREENS = [(360, 640), (390, 844), (640, 360), (844, 390), (768, 1024), (1440, 900)]
FAULTS = Path(__file__).with_name("layout_faults.js").read_text()


def assert_it_fits(page):
    faults = {}
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        faults[width, height] = page.evaluate(FAULTS)
    assert {screen: found for screen, found in faults.items() if found} == {}


def assert_the_widest_results_fit(page):
    """Whatever was dealt, every hand is then given the longest name, and split as 3 + 2."""
    assert_it_fits(page)
    page.evaluate("""() => document.querySelectorAll("#felt .spot").forEach((spot) => {
        spot.querySelector(".fan").classList.add("split");
        spot.querySelector(".verdict").textContent = "Straight flush ×10";
    })""")
    assert_it_fits(page)


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    return [
        (page.url, fault["id"], fault["nodes"][0]["html"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize(("locale", "spots"), [("zh-CN", 3), ("en-GB", 2)])
def test_six_players_ten_hands_and_long_names_fit_every_screen(table_for, locale, spots):
    names = [f"欧阳司马诸葛上官夏侯东方皇甫尉迟{n}"[-16:] for n in range(6)]
    pages = table_for(
        *names, rules={"preset": "classic", "banker": "fixed", "clocks": None}, locale=locale
    )
    viewer = pages[1]
    play(pages, until="bet")
    assert_it_fits(viewer)
    play(pages, until="arrange", spots=spots)
    expect(viewer.locator("#felt .spot")).to_have_count(10)
    assert_it_fits(viewer)
    play(pages)
    assert_the_widest_results_fit(viewer)
    places = [viewer.get_attribute(f"#seat-{n}", "data-place") for n in range(6)]
    assert places == ["lower-left", "bottom", "lower-right", "upper-right", "top", "upper-left"]


def test_four_players_fit_every_screen(table_for):
    (page,) = table_for("欧阳司马诸葛上官夏侯东方皇甫尉迟")
    for seat in 1, 2, 3:
        page.click("#prompt >> text=Add a bot")
        page.wait_for_selector(f"#who-{seat} [data-bot]")
    play([page])
    assert_the_widest_results_fit(page)


def test_the_tables_first_load_is_under_200_kb(table_for, new_page):
    host, *_ = table_for("Ann", "Bob", "Cat", "Dan")
    page = new_page(storage_state=host.context.storage_state())
    frames = []
    page.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda data: frames.append(len(data.encode()))),
    )
    page.goto(host.url)
    expect(page.locator("#felt .avatar")).to_have_count(4)
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 30_000 < sum(sizes) + sum(frames) < 200_000


def test_axe_finds_nothing_serious_on_any_page_and_none_scrolls_sideways(table_for, new_page):
    pages = page, _ = table_for(
        "Ann",
        "Bob",
        viewport={"width": 360, "height": 640},
        expected=["404"],
        rules={"clocks": None},
    )
    play(pages, until="arrange")
    faults = serious_faults(page)
    play(pages)
    for opener in (
        "#chips button",
        "#who-1 button",
        "[data-open=exit-dialog]",
        *(f".tabs button >> nth={n}" for n in range(6)),
    ):
        page.click(opener)
        faults += serious_faults(page)
        page.keyboard.press("Escape")
    room, root = page.url, page.url.split("/r/")[0]
    club, other = (
        root + page.get_attribute("#buy-in-leave", "data-url"),
        pages[1].get_attribute("#game", "data-me"),
    )
    page.goto(f"{club}invites/")
    page.click("main form button")
    in_club = (
        "",
        "hands/",
        "statistics/",
        "standings/",
        "tasks/",
        "tasks/new/",
        "statement/",
        "members/",
        f"members/{other}/",
        "log/",
        "invites/",
        "ledger/",
        "settings/",
        "delete/",
    )
    urls = [
        *(club + path for path in in_club),
        *(room + path for path in ("tv/", "how-to-play/", "rules/", "sittings/1/", "hands/1/")),
        *(
            root + path
            for path in (
                "/",
                "/me/",
                "/me/keep/",
                "/me/another-device/",
                "/played-before/",
                "/me/delete/",
                "/friends/",
                "/clubs/new/",
                "/accounts/logout/",
                "/nowhere/",
            )
        ),
    ]
    visitor = new_page({"width": 360, "height": 640})
    strangers = [
        room,
        *(
            root + path
            for path in ("/", "/accounts/login/", "/accounts/signup/", "/accounts/password/reset/")
        ),
    ]
    for viewer, url in [*((page, url) for url in urls), *((visitor, url) for url in strangers)]:
        viewer.goto(url)
        viewer.evaluate(
            "document.querySelectorAll('details').forEach((each) => (each.open = true))"
        )
        faults += serious_faults(viewer)
        if viewer.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((url, "scrolls sideways"))
    assert faults == []


def test_it_can_be_added_to_a_home_screen(new_page, server):
    page = new_page()
    page.goto(f"http://{browser.HOST}:{server.port}/")
    manifest = page.evaluate(
        "fetch(document.querySelector('[rel=manifest]').href).then((answer) => answer.json())"
    )
    assert manifest["display"] == "standalone"
    assert [
        page.evaluate("(src) => fetch(src).then((answer) => answer.status)", icon["src"])
        for icon in manifest["icons"]
    ] == [200, 200]
