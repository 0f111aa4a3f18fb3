import pytest
from playwright.sync_api import expect

from tests.e2e.browser.test_game_night import last_hand
from tools.harness.browser import play
from tools.rehearsal import checks
from tools.rehearsal.evening import rehearse


def test_stay_ready_and_autoplay_run_on_with_no_tap_and_each_page_commits(table_for, server):
    pages = ann, bob = table_for("Ann", "Bob", rules={"preset": "home", "clocks": None})
    play(pages)
    ann.click("[data-open=menu]")
    ann.click("#menu [data-stay-ready]")
    ann.keyboard.press("Escape")
    bob.click("[data-open=menu]")
    bob.dblclick("#autoplay button", delay=100)
    expect(ann.locator("#state-1")).to_contain_text("Autoplay")
    ann.wait_for_selector("[data-hand='2']:not([data-phase=ready])")
    play([ann])
    assert all(player["secret"] for player in last_hand(server)["players"])
    bob.click("#felt", position={"x": 5, "y": 5})
    expect(bob.locator("#notices")).to_contain_text("While you were away, hand 2:")
    expect(ann.locator("#state-1")).not_to_contain_text("Autoplay")


def test_a_slip_survives_a_reload_and_the_clock_bets_it(table_for):
    rules = {"preset": "classic", "banker": "fixed", "clocks": {"bet": 8}}
    pages = _, bob = table_for("Ann", "Bob", rules=rules)
    play(pages, until="bet")
    for stake in 20, 50:
        bob.click(f"[data-stake='{stake}']")
    bob.reload()
    expect(bob.locator("#stakes .stake")).to_have_text(["20", "50"])
    expect(bob.locator("#notices")).to_contain_text("The clock bet 20 + 50", timeout=15_000)


@pytest.mark.parametrize("preset", ["party", "ngau"])
def test_a_short_rehearsal_finds_no_fault(chromium, tmp_path, monkeypatch, preset):
    people, explained = [], checks.chips_were_explained
    monkeypatch.setattr(
        checks, "chips_were_explained", lambda *a: people.append(a) or explained(*a)
    )
    report = rehearse(chromium, tmp_path, seed=1, preset=preset, hands=3, people=3, time_scale=0.5)
    assert (report.faults, report.hands >= 3) == ([], True)
    for person, _ in people:
        person.read.clear()
    assert any(fault for each in people for fault in explained(*each)), "the check can fail"
