"""From an invitation, through the lesson, to a full table."""

from playwright.sync_api import expect

from tools.harness import browser
from tools.harness.browser import play

from .test_layout import FAULTS, WIDEST, add_bots

SHORT_PHONES = {"width": 320, "height": 568}, {"width": 360, "height": 560}
SETTLED_MS = 400
FITS = "document.documentElement.scrollHeight <= innerHeight"
# With the clock installed, `requestAnimationFrame` is a timer that waits for no frame.
NEXT_FRAME = """new Promise((done) => new ResizeObserver((_, it) => done(it.disconnect()))
  .observe(document.body))"""
LONGEST_RESULT = """() => result.replaceChildren(...[
  "都是五花牛，比最大一张：你的10♦比庄家的10♠小。花色 ♠＞♥＞♣＞♦。",
  "输了：下注100 × 五花牛10倍 × 抢庄4倍 = −4,000",
  "共输 4,001（含台费 1）。",
].map((textContent) => Object.assign(document.createElement("p"), { textContent })))"""


def answer(page, step, kind):
    """Give a `right` or a `wrong` answer, if the step has one."""
    page.clock.fast_forward(SETTLED_MS)
    picks = step.locator(f"[data-pick].{kind}")
    if picks.count():
        for card in picks.first.get_attribute("data-pick").split():
            step.locator(f'[data-card="{card}"]').click()
    else:
        buttons = step.locator(
            "[data-right]" if kind == "right" else "[data-answer]:not([data-right])"
        )
        if buttons.count():
            buttons.last.click()
    assert page.evaluate(FITS)


def faults(page):
    found = []
    for size in SHORT_PHONES:
        page.set_viewport_size(size)
        for _ in "the felt fits the screen", "it takes up what the dock gave way":
            page.evaluate(NEXT_FRAME)
        found += page.evaluate(FAULTS, {})
    return found


def test_a_newcomer_learns_from_an_invitation_and_is_guided_at_a_full_table(table_for, new_page):
    (host,) = table_for("阿俊", rules={"preset": "party", "clocks": None})
    page = new_page(SHORT_PHONES[1], locale="zh-CN")
    page.clock.install()
    page.goto(host.url)
    page.fill("#id_nickname", "外婆")
    expect(page.locator("#learn")).to_be_in_viewport(ratio=1)
    page.click("#learn")
    step = page.locator(".step:visible")
    answer(page, step, "wrong")
    page.go_back()
    expect(page.locator("#id_nickname")).to_have_value("外婆")
    page.click("#learn")
    page.reload()
    expect(step.locator("output")).to_have_text("2 + 10 + 4 = 16，不是整十")
    step.locator('[data-card="4C"]').click()
    expect(step.locator("output")).to_have_text("2 + 10 = 12")
    step.locator('[data-card="8D"]').click()
    expect(step.locator("output")).to_contain_text("有牛")
    while step.get_attribute("data-kind"):
        answer(page, step, "wrong")
        answer(page, step, "right")
        page.clock.fast_forward(SETTLED_MS)
        step.locator("[data-next]").click()
    assert page.evaluate(FITS)
    page.click(".join-club button")
    browser.buy_in(page)
    expect(page.locator("#who-1")).to_contain_text("外婆")
    expect(page.locator("#guide")).to_contain_text("准备")

    add_bots(host, range(2, 10))
    page.dispatch_event("[data-preference=peek]", "click")
    play([host, page], until="bid")
    expect(page.locator("#guide .sum")).to_be_visible()
    assert faults(page) == []
    play([host, page], until="arrange")
    expect(page.locator("#guide .peel")).to_be_visible()
    expect(page.locator("#guide .sum")).to_be_hidden()
    page.dispatch_event("#peek", "click")
    expect(page.locator("#guide .sum")).to_contain_text("：")
    three = page.get_attribute("#guide .sum", "data-three").split()
    expect(page.locator("#mine .marked")).to_have_count(len(three))
    play([host, page])
    expect(page.locator("#result")).to_contain_text("下注")
    page.evaluate(WIDEST, ["五花牛", "晒一下"])
    page.evaluate(LONGEST_RESULT)
    assert faults(page) == []
