import re
from dataclasses import replace

import pytest

from common.errors import Refused
from tables.actions import hosting, rooms
from tables.engine.rules.house import BID, CLASSIC, FOUR, PARTY, PRESETS
from tables.models import Room
from tests.support.clubs import page, post, told
from tests.support.world import start_hand, table_of


def opened(who, **data):
    assert post(who, "rooms/new/", **data).status_code == 302
    return Room.objects.latest("pk").table.rules


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"bet_steps": (10, 51)}, "largest bet in a member's room is 50"),
        ({"push": 6}, "largest bet in a member's room is 50"),
        ({"most_buy_in": 501}, "most buy-in in a member's room is 500"),
    ],
)
def test_caps_bind_members_new_rooms_and_changes_but_not_admins(world, changes, reason):
    world.set(largest_bet=50, most_buy_in=500)
    at_the_caps = replace(FOUR, bet_steps=(10, 50), most_buy_in=500)
    room, over = rooms.open_room(world.ann, at_the_caps), replace(at_the_caps, **changes)
    with pytest.raises(Refused, match=reason):
        rooms.open_room(world.ann, over)
    with pytest.raises(Refused, match=reason):
        hosting.change_rules(room.pk, world.ann.pk, over)
    assert (Room.objects.count(), table_of(room).rules) == (1, at_the_caps)
    full = rooms.open_room(world.admin, over)
    assert not rooms.allowed_rules.why_not(
        world.ann, rooms.second_table(full, world.ann).table.rules
    )


def test_every_preset_stays_one_tap_away_under_the_caps(world):
    world.set(largest_bet=20, most_buy_in=60)
    steps = {name: opened(world.ann, preset=name).bet_steps for name in ("", *PRESETS)}
    assert (steps[""], steps["bid"], steps["party"]) == ((10, 20), (5, 20), PARTY.bet_steps)


def test_saved_rules_only_means_those_that_an_admin_saved(world):
    rooms.save_rules(world.ann, "Mine", BID)
    world.set(saved_rules_only=True)
    assert opened(world.ann) == FOUR
    rooms.save_rules(world.admin, "Friday", CLASSIC)
    mine, friday = world.club.saved_rules.order_by("pk")
    assert (opened(world.ann), opened(world.ann, saved=friday.pk)) == (CLASSIC, CLASSIC)
    assert post(world.ann, "rooms/new/", saved=mine.pk).status_code == 400
    assert "only rules that an admin has saved" in post(world.ann, "rooms/new/", preset="bid").text
    assert re.findall(r'name="(?:saved|preset)" value="(\w+)"', page(world.ann)) == [str(friday.pk)]
    assert (Room.objects.count(), opened(world.admin, preset="bid")) == (3, BID.with_second_cut())


def test_new_limits_reach_the_rooms_that_members_have_open(world):
    hers, admins = world.room(world.ann, world.bob), world.room(world.admin)
    unfit = rooms.open_room(world.bob, replace(FOUR, fee=900, least_buy_in=1000))
    start_hand(hers)
    world.set(largest_bet=20, most_buy_in=500)
    table = table_of(hers)
    assert (table.running.rules.largest_bet, table.rules.largest_bet) == (100, 20)
    assert (table_of(admins).rules.largest_bet, table_of(unfit).closed) == (100, True)
    assert "Owner changed the rules" in told(world.ann, hers)
