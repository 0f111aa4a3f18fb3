from urllib.parse import urljoin

from playwright.sync_api import expect


def test_a_club_starts_in_the_browsers_time_zone_and_another_is_found_by_its_name(table_for):
    (ann,) = table_for("Ann", timezone_id="Asia/Taipei")
    club = ann.get_attribute("#buy-in-leave", "data-url")
    ann.goto(urljoin(ann.url, f"{club}settings/"))
    zone, search = ann.locator("#id_time_zone"), ann.locator("#zone-search input")
    expect(zone).to_have_value("Asia/Taipei")
    search.fill("ＮＥＷ york")
    search.press("Enter")
    ann.click("main form .primary")
    expect(ann.locator(".note.success")).to_be_visible()
    expect(zone).to_have_value("America/New_York")
    expect(zone.locator("option").first).to_have_attribute("value", "Asia/Taipei")
    expect(ann.locator("#zones-found")).to_contain_text("This device")
