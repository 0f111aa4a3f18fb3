from dataclasses import replace

import pytest

from tables.actions import rooms
from tables.engine.rules.house import FOUR, NGAU, PARTY, PRESETS
from tables.models import Room
from tests.support.pages import Browser
from tests.support.world import (
    client_of,
    play_hand,
    start_hand,
)


@pytest.mark.parametrize("name", PRESETS)
def test_one_tap_opens_a_game_from_the_front_page_and_from_the_clubs(world, name):
    Browser().fill("/", "preset", ("preset", name), nickname="Mei")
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
