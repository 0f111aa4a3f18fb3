import re

from playwright.sync_api import expect

from tests.e2e.browser.test_game_night import query
from tools.harness.browser import play


def who_and_chips(page):
    expect(page.locator("#stack")).to_have_text(re.compile("[0-9]"))
    expect(page.locator("#check")).to_be_visible()
    figures = (page.text_content(each) for each in ("#wallet", "#stack", "#scores"))
    return page.get_attribute("#game", "data-me"), *(re.sub(r"\s", "", each) for each in figures)


def test_a_guest_gets_back_in_by_a_code_an_admins_link_and_a_password(table_for, new_page, server):
    pages = host, mei = table_for("Host", "Mei", rules={"clocks": None}, expected=["403"])
    play(pages)
    link, root, before = mei.url, mei.url.split("/r/")[0], who_and_chips(mei)

    def ask_the_way_back(page):
        page.goto(link)
        page.fill("#id_nickname", "mei")
        page.keyboard.press("Enter")
        page.click("text=Yes: get my chips back")

    mei.goto(f"{root}/me/")
    mei.click("text=Use another device")
    mei.click("text=Get a code")
    ask_the_way_back(safari := new_page())
    safari.fill("#id_code", mei.inner_text("#sign-in-code"))
    safari.keyboard.press("Enter")
    assert who_and_chips(safari) == before

    host.goto(f"{root}{host.get_attribute('#buy-in-leave', 'data-url')}members/")
    host.click("table >> text=Mei")
    host.click("text=Make a link")
    mei.context.clear_cookies()
    mei.goto(host.input_value("#lost .copyable input"))
    mei.click("text=Yes, that is me")
    expect(safari.locator("main")).to_contain_text("Played here before?")
    expect(safari.locator("header.site")).to_contain_text("Sign in")
    mei.click("a.room")
    assert who_and_chips(mei) == before

    mei.goto(f"{root}/me/keep/")
    mei.fill("#id_username", "mei")
    mei.fill("#id_password", "correct horse")
    mei.keyboard.press("Enter")
    expect(mei.locator("main")).to_contain_text("Your account is ready")
    mei.context.clear_cookies()
    ask_the_way_back(mei)
    mei.click("text=Sign in with a password")
    mei.fill("#id_login", "Mei")
    mei.fill("#id_password", "correct horse")
    mei.keyboard.press("Enter")
    assert who_and_chips(mei) == before

    host.context.clear_cookies()
    printed = server.site.run("reset-link", f"guest:{user_of(server, link)}").stdout
    host.goto(f"{root}/d/{printed.split('/d/')[1].strip()}")
    host.click("text=Continue as Host")
    expect(host.locator("main")).to_contain_text("Owner")


def user_of(server, link):
    hosts = "SELECT user_id FROM clubs_member m JOIN tables_room ON host_id = m.id WHERE token = ?"
    return query(server, hosts, link.split("/")[-2])[0][0]


def test_two_taps_on_a_slow_line_make_one_person(table_for, new_page, server):
    (host,), page = table_for("Host"), new_page()
    for url, fields in (
        (host.url, {"nickname": "Hasty"}),
        (host.url.split("/r/")[0] + "/me/keep/", {"username": "hasty", "password": "x y z z y"}),
    ):
        page.goto(url)
        for field, value in fields.items():
            page.fill(f"#id_{field}", value)
        line = page.context.new_cdp_session(page)
        slow = {"offline": False, "latency": 500, "downloadThroughput": -1, "uploadThroughput": -1}
        line.send("Network.emulateNetworkConditions", slow)
        page.eval_on_selector(
            "main form button", "(tap) => [0, 200].map((ms) => setTimeout(() => tap.click(), ms))"
        )
        expect(page.locator("#buy-in[open], .note.success")).to_contain_text(
            re.compile("Your chips|Your account is ready"), timeout=30_000
        )
        line.detach()
    assert query(server, "SELECT kind FROM accounts_user WHERE nickname = 'Hasty'") == [
        ("account",)
    ]
