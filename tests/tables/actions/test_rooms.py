import unicodedata
from dataclasses import replace

import pytest

from clubs.models import Club, Member
from common.errors import Refused
from tables.actions import hosting, rooms
from tables.engine.rules.house import BID
from tables.models import Room
from tests.support.nights import begin_night, plan_night
from tests.support.world import (
    table_of,
    wallet,
)

pytestmark = pytest.mark.django_db


def test_new_room_works_at_once_in_a_club_made_for_the_host(client):
    first = client.post("/rooms/new/", {"nickname": "张三"})
    client.post("/rooms/new/")
    assert "张三&#39;s table" in client.get(first.url).text
    assert Club.objects.count() == 1
    assert Room.objects.count() == 2
    assert wallet(Member.objects.get()) == 10_000


def test_a_code_is_read_in_any_case_with_spaces_or_full_width(world, client):
    room = world.room()
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in room.code.lower())
    assert unicodedata.east_asian_width(wide[0]) == "F"
    for typed in room.code.lower(), f" {room.code[:3]} {room.code[3:]} ", wide:
        assert client.post("/join/", {"code": typed}).url == room.get_absolute_url()


def test_guessing_codes_is_rate_limited_even_when_a_guess_is_right(world, client, time_machine):
    time_machine.move_to("2030-01-01 00:00:01+00:00", tick=False)
    code = world.room().code
    assert {client.post("/join/", {"code": "000000"}).status_code for _ in range(60)} == {400}
    assert client.post("/join/", {"code": code}).status_code == 429


def test_opening_rooms_is_rate_limited(world, time_machine):
    time_machine.move_to("2030-01-01 00:00:01+00:00", tick=False)
    for _ in range(30):
        world.room()
    with pytest.raises(Refused, match="Too many"):
        world.room()


def test_a_setting_says_who_may_open_rooms(world):
    world.set(members_open_rooms=False)
    rooms.open_room(world.admin)
    with pytest.raises(Refused, match="Only admins"):
        rooms.open_room(world.ann)


def test_every_new_room_that_shows_cards_first_cuts_again(world):
    (drawn,) = begin_night(plan_night(world.owner, rules=BID), world.ann, world.bob)
    changed = world.room()
    hosting.change_rules(changed.pk, world.owner.pk, replace(BID, cards_seen=3))
    rooms.save_rules(world.owner, "Old", BID)
    world.set(saved_rules_only=True)
    opened = rooms.open_room(world.ann, BID)
    assert [table_of(room).rules.second_cut for room in (drawn, changed, opened)] == [True] * 3
    assert not BID.second_cut
