import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.actions import members
from clubs.models import AdminAct
from tables.actions import hosting, rooms
from tables.engine.rules.house import FOUR, NGAU, PARTY, PRESETS
from tables.models import Room
from tests.support.nights import plan_night
from tests.support.pages import Browser
from tests.support.world import (
    client_of,
    play_hand,
    start_hand,
)


@pytest.mark.parametrize("name", PRESETS)
def test_each_game_opens_from_the_front_page_and_from_the_clubs(world, name):
    Browser().fill("/", "preset", preset=name, nickname="Mei")
    Browser(world.ann).fill(world.club.get_absolute_url(), "preset", ("preset", name))
    assert [room.table.rules for room in Room.objects.all()] == [
        replace(PRESETS[name], second_cut=name in ("bid", "party"))
    ] * 2


def test_a_preset_that_does_not_exist_opens_nothing(world):
    answer = client_of(world.ann).post("/rooms/new/", {"preset": "poker"})
    assert ("Use one of: four" in answer.text, Room.objects.count()) == (True, 0)
    client_of(world.ann).post("/rooms/new/", {"preset": " Party "})
    assert Room.objects.get().table.rules == PARTY


def test_an_admin_names_the_clubs_default_rules(world):
    club, ours = world.club.get_absolute_url(), replace(PARTY, hands=8)
    rooms.save_rules(world.ann, "Ours", ours)
    assert 'name="default"' not in Browser(world.ann).open(f"{club}rules/").text
    for button, opened in ("default", ours), ("no_default", FOUR):
        Browser(world.admin).fill(f"{club}rules/", press=button)
        Browser(world.bob).fill(club, "rooms/new/")
        assert Room.objects.last().table.rules == opened


def test_a_list_of_rooms_says_the_game_the_stakes_the_seats_and_the_hand(world):
    play_hand(room := world.room(world.ann, world.bob, rules=PARTY))
    start_hand(room)
    text = " ".join(Browser(world.ann).open(world.club.get_absolute_url()).text.split())
    assert "Party of ten · bets 1/2 · Just a score · 2 of 10 seats · hand 2 of 10" in text


def test_everyone_who_asks_for_a_second_table_gets_the_same_one(world):
    room = world.room(world.ann, world.bob, rules=replace(NGAU, players=2))
    (link,) = {
        Browser(who).fill(room.get_absolute_url(), "second-table/").url
        for who in (world.owner, world.admin)
    }
    second = Room.objects.exclude(pk=room.pk).get()
    assert (second.get_absolute_url(), second.table.rules) == (link, room.table.rules)


def test_a_room_code_is_nine_digits_however_it_is_typed_or_dictated(world):
    room, browser = world.room(), Browser(world.ann)
    assert (len(room.code), room.code.isdigit()) == (9, True)
    Room.objects.update(code="012345678")
    assert "012 345 678" in browser.open(room.get_absolute_url()).text
    for typed in "012-345-678", "房间号：012 345 678。", "零幺二三四五六七八":
        assert browser.fill("/", "code", code=typed).url == room.get_absolute_url()


def test_a_code_with_a_stray_letter_opens_no_room(world):
    typed = f"{world.room().code}O"
    assert "No open room has that code" in Browser().fill("/", "code", code=typed).text


def test_a_code_of_the_wrong_length_is_told_so_and_a_pasted_invitation_is_read(world):
    link = world.room(world.owner).get_absolute_url()
    assert "nine digits, and that has 8." in Browser().fill("/", "code", code="1234 5678").text
    for language in "en", "zh-hans":
        page = client_of(world.owner).get(f"{link}friends/", headers={"Accept-Language": language})
        message = re.search(r"(?s)<textarea[^>]*>(.*)</textarea>", page.text)[1]
        assert Browser().fill("/", "code", code=message.replace("\n", " ")).url == link


def test_the_chosen_game_outlives_a_mistake_in_the_nickname(db):
    browser = Browser()
    assert browser.open("/").form("preset").fields["preset"] == "four"
    wrong = browser.fill("/", "preset", preset="party", nickname="\u2800")
    browser.send(wrong.form("preset"), nickname="Mei")
    assert Room.objects.get().table.rules == PARTY


def test_the_front_page_has_the_clubs_default_chosen(world):
    ours = replace(PARTY, hands=8)
    rooms.switch_default(world.owner, rooms.save_rules(world.owner, "Ours", ours), on=True)
    page = (browser := Browser(world.owner)).open("/")
    assert page.text.index("<bdi>Ours") < page.text.index("Four-player")
    browser.send(page.form("new/"))
    assert Room.objects.get().table.rules == ours


def test_a_returning_player_sees_their_table_and_next_night_before_any_form(world):
    busy, mine = world.room(world.bob), world.room(world.ann)
    empty, locked = world.room(), world.room(world.admin)
    hosting.change_room(locked.pk, world.admin.pk, locked=True)
    later = plan_night(world.owner, starts_at=timezone.now() + timedelta(days=9))
    night = plan_night(world.owner, starts_at=timezone.now() + timedelta(days=2))
    text = Browser(world.ann).open("/").text
    order = [text.index(each) for each in (mine.token, night.token, 'action="/join/"', busy.token)]
    assert order == sorted(order)
    assert [each for each in (empty, locked, later) if each.token in text] == []
    assert empty.token in Browser(world.owner).open("/").text
    members.moderate(world.owner, AdminAct.Kind.BAN, [world.ann.pk])
    text = Browser(world.ann).open("/").text
    assert [each for each in (mine, busy, night) if each.token in text] == []
