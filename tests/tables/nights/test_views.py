"""A family in three time zones, over three weeks in which New York's clocks go forward."""

import json
from collections import Counter
from datetime import UTC, datetime

from bs4 import BeautifulSoup

from clubs.actions import clubs
from clubs.periods import ALL_TIME
from clubs.standings import Standings
from tables.actions import players
from tables.history.exports import json_lines
from tables.models import Room
from tables.nights import rounds
from tests.support.calendars import occurrences
from tests.support.nights import alert_on
from tests.support.pages import Browser
from tests.support.world import person, play_hand

ZONES = {"Mei": "America/New_York", "Grandma": "Asia/Shanghai", "Jun": "Europe/London"}


def part(page, selector):
    return BeautifulSoup(page.text, "html.parser").select_one(selector)


def press(browser, page, **fields):
    (form,) = (form for form in page.forms if fields.items() <= form.fields.items())
    return browser.send(form)


def test_everyone_gets_there_from_one_link_though_a_week_is_moved_and_one_called_off(
    db, client, time_machine
):
    def wait_until(day, hour, minute=0):
        time_machine.move_to(datetime(2031, 3, day, hour, minute, 1, tzinfo=UTC))
        for night_id in rounds.due():
            rounds.advance(night_id)

    def come_and_play(*names):
        """Each taps the link, and their page does what its script would."""
        for name in names:
            page = phones[name].open(link)
            page = press(phones[name], page, answer="here" if part(page, "#arrive") else "yes")
            room = Room.objects.get(token=part(page, "#my-table")["href"].split("/")[2])
            table = phones[name].open(room.get_absolute_url())
            assert (alert_on(table), page.url in table.links) == (None, True)
            players.sit(room.pk, club.members.get(user__nickname=name).pk, 0)
        for _ in range(2):
            play_hand(room)
        assert press(mei, mei.open(link), order="end").status == 200
        return room, mei.open(page.url)

    time_machine.move_to(datetime(2031, 2, 26, tzinfo=UTC))
    owner = clubs.found(person("Mei"), "The Chens")
    club, phones = owner.club, {"Mei": (mei := Browser(owner))}
    plan = {"name": "Saturday", "starts_at": "2031-03-01T08:00", "time_zone": ZONES["Mei"]}
    page = mei.fill(f"/clubs/{club.pk}/nights/new/", weekly="on", **plan)
    link = part(page, "#roll-call textarea").text.split()[-1]
    (feed,) = (each for each in page.links if each.startswith("/c/"))

    for name in "Grandma", "Jun":
        phones[name] = Browser()
        assert "has to approve you" in phones[name].fill(link, nickname=name).text
    night_page = mei.open(link).url
    for name in "Grandma", "Jun":
        page = mei.open(f"{night_page}live/")
        assert part(page, "#applicants button").text == f"Let {name} in"
        assert part(phones["Grandma"].open(link), "#applicants") is None
        mei.send(next(form for form in page.forms if "let_in" in form.fields))
    for name, phone in phones.items():
        page = phone.fill(link, "time_zone", time_zone=ZONES[name])
        if name != "Jun":
            press(phone, page, answer="weekly")
    assert part(mei.open(link), "#roll-call textarea").text.splitlines() == [
        "#Roll call",
        "Saturday · Party of ten",
        "Sat 1 Mar, 08:00 (New York)",
        "Sat 1 Mar, 21:00 (Beijing, Shanghai)",
        "Sat 1 Mar, 13:00 (London)",
        "",
        "1. Mei (Sat 08:00)",
        "2. Grandma (Sat 21:00)",
        "3.",
        "",
        "Yet to answer: Jun",
        f"Tap to answer: {link}",
    ]
    invitation = part(phones["Grandma"].open(link), "#invitation textarea").text
    assert "at Sat 1 Mar, 21:00 (Beijing, Shanghai)." in invitation
    wait_until(1, 12, 50)
    assert "begins at 2031-03-01 13:00" in alert_on(phones["Grandma"].open("/"))
    wait_until(1, 13)
    evenings = [come_and_play("Grandma", "Jun", "Mei")]

    wait_until(5, 12)
    press(phones["Jun"], phones["Jun"].open(link), answer="no")
    mei.fill(f"{mei.open(link).url}edit/?weeks=one", "starts_at", starts_at="2031-03-09T09:00")
    assert "has moved to 2031-03-09 13:00" in alert_on(phones["Grandma"].open("/"))
    roll_call = part(mei.open(link), "#roll-call textarea").text
    assert "Moved, for this week only:\nSun 9 Mar, 09:00 (New York)" in roll_call
    assert "Not coming: Jun" in roll_call
    wait_until(8, 13)
    assert part(mei.open(link), "#arrive") is None
    wait_until(9, 13)
    evenings.append(come_and_play("Mei", "Grandma"))

    wait_until(14, 12)
    press(mei, mei.open(link), order="cancel")
    assert "2031-03-15 12:00 UTC is called off" in alert_on(phones["Grandma"].open("/"))
    wait_until(15, 12)
    page = phones["Jun"].open(link)
    assert "2031-03-15 12:00" in part(page, "#week-off").text
    roll_call = part(mei.open(link), "#roll-call textarea").text
    assert "The night of Sat 15 Mar, 08:00 (New York) was called off." in roll_call
    assert ("2. Grandma (Sat 20:00)" in roll_call, "Moved" in roll_call) == (True, False)
    assert part(mei.open(f"/clubs/{club.pk}/nights/"), "table") is None, "no tournament, no league"
    assert occurrences(client.get(feed).content, 4) == [
        "03-01 13:00 confirmed",
        "03-09 13:00 confirmed",
        "03-15 12:00 cancelled",
        "03-22 12:00 confirmed",
    ]

    in_all = Counter()
    for room, page in evenings:
        exported = Counter()
        for hand in map(json.loads, json_lines(room.hands.all())):
            exported.update({player["name"]: player["net"] for player in hand["players"]})
        ranks = part(page, "#pictured").select(".ranks li")
        shown = {li.bdi.text: int(li.select_one(".net").text.replace("−", "-")) for li in ranks}
        assert shown == dict(exported)
        in_all.update(exported)
    standings = Standings(club, ALL_TIME).lines()
    assert {line.member.name: line.net for line in standings} == dict(in_all)
    assert {line.member.name: line.played for line in standings} == {
        "Mei": 2,
        "Grandma": 2,
        "Jun": 1,
    }
