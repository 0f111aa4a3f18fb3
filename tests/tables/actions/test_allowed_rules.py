"""Limits on members' rooms, the member list, gifts, events, the notice and the time zone."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.actions import members
from clubs.forms import SettingsForm
from clubs.models import AdminAct, Club, LastSeen, Task
from clubs.rewards import luck, tasks
from common.errors import Refused
from tables.actions import hosting, players, rooms
from tables.engine.hand.moves import Luck
from tables.engine.rules.house import BID, CLASSIC, FOUR, PARTY, PRESETS
from tables.models import Room
from tests.clubs.ledger.test_daily_limit import told
from tests.clubs.rewards.test_tasks import only_task
from tests.support.world import client_of, play_hand, start_hand, table_of, wallet


def page(who, path=""):
    return client_of(who).get(f"/clubs/{who.club_id}/{path}").text


def post(who, path, **data):
    return client_of(who).post(f"/clubs/{who.club_id}/{path}", data)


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


def test_settings_keep_line_breaks_and_the_limits_that_an_older_script_leaves_out(world):
    world.set(largest_bet=50, saved_rules_only=True)
    sent = SettingsForm(None, world.club).initial | {
        "notice": "周五 八点\r\n\r\n\r\n<b>带零食 \r\n"
    }
    for newer in "largest_bet", "most_buy_in", "saved_rules_only", "daily_limit":
        del sent[newer]
    post(world.admin, "settings/", **sent)
    assert "周五 八点<br><br>&lt;b&gt;带零食</bdi>" in page(world.ann)
    limits = Club.objects.values_list("largest_bet", "saved_rules_only", "daily_limit")
    assert limits.get() == (50, True, 3000)
    post(world.admin, "settings/", **sent, largest_bet="", daily_limit=" １,０００")
    assert limits.get() == (0, True, 1000)


@pytest.mark.parametrize(("sent", "zone"), [("Asia/Taipei", "Asia/Taipei"), ("../Mars", "UTC")])
def test_a_first_room_gives_its_club_the_browsers_time_zone(db, sent, zone):
    client_of(None).post("/rooms/new/", {"nickname": "Ann", "time_zone": sent})
    assert Club.objects.get().time_zone == zone


def test_members_are_sorted_and_admins_see_when_each_was_last_seen(world, time_machine):
    def names(who, order):
        listed = page(who, f"members/?sort={order}").partition("<tbody>")[2]
        return re.findall("<bdi>(.*?)</bdi>", listed)

    time_machine.move_to("2030-01-01 10:00+00:00", tick=False)
    page(world.bob)
    time_machine.shift(600)
    client_of(world.ann).get(world.room(world.ann).get_absolute_url())
    time_machine.shift(600)
    assert names(world.admin, "seen") == ["Admin", "Ann", "Bob", "Owner"]
    assert names(world.admin, "absent") == ["Owner", "Bob", "Ann", "Admin"]
    assert "2030-01-01 10:10" in page(world.admin, "members/")
    assert names(world.bob, "name") == ["Admin", "Ann", "Bob", "Owner"]
    assert names(world.bob, "seen") == ["Owner", "Admin", "Ann", "Bob"]
    assert "2030-01-01" not in page(world.bob, "members/")


def test_playing_counts_as_being_seen(world):
    room = world.room(world.ann, world.bob)
    for _ in range(10):
        play_hand(room)
    assert {seen.member for seen in LastSeen.objects.all()} == {world.ann, world.bob}


def test_a_gift_to_many_is_one_line_of_the_log_counts_once_and_skips_the_banned(world):
    rude = world.join("Rude")
    ticked = [world.ann.pk, world.bob.pk, rude.pk]
    form = post(world.admin, "members/moderate/", act="gift", member=ticked)["Location"]
    members.moderate(world.owner, AdminAct.Kind.BAN, [rude.pk])
    client, gift = client_of(world.admin), {"note": "春节"}
    assert "Give chips, a luck card, or both." in client.post(form, gift).text
    for _ in range(2):
        client.post(form, gift | {"amount": "８８８", "kind": "shield", "form_key": "the same"})
    people = world.ann, world.bob, rude, world.owner
    got = [(wallet(each), luck.held(each.pk).count()) for each in people]
    assert got == [(10_888, 1), (10_888, 1), (10_000, 0), (10_000, 0)]
    assert world.club.acts.filter(kind="gift").count() == 1
    assert "<bdi>Ann</bdi> · <bdi>Bob</bdi>" in page(world.bob, "log/")
    post(world.admin, "members/give/", amount=1, note="All")
    assert [wallet(each) for each in people] == [10_889, 10_889, 10_000, 10_001]
    refused = post(world.admin, f"members/{rude.pk}/", card="", kind="free")
    assert ("Choose another member" in refused.text, luck.held(rude.pk).count()) == (True, 0)


def test_an_event_is_listed_with_its_dates_and_state_from_before_it_starts(world, time_machine):
    time_machine.move_to("2030-01-01 00:00+00:00", tick=False)
    start, day = timezone.now() + timedelta(hours=12), timedelta(days=1)
    only_task(world, "event", starts_at=start, ends_at=start + day)
    for state, is_listed in ("Not started", True), ("Under way", True), ("Ended", False):
        assert state in page(world.admin, "tasks/")
        assert ("2030-01-01 12:00 – 2030-01-02 12:00" in page(world.ann)) == is_listed
        time_machine.shift(day)


def test_a_claimed_event_stays_claimed_with_no_count_when_its_goal_is_raised(world):
    task = only_task(world, "event")
    room = world.room(world.ann, world.bob)
    play_hand(room)
    tasks.claim(world.ann, task.pk, "")
    Task.objects.update(target=5)
    play_hand(room)
    shown = page(world.ann, "tasks/")
    assert ("✓ Claimed" in shown, re.findall("[0-9]/5", shown)) == (True, [])
    assert "2/5" in page(world.bob, "tasks/")


def test_no_luck_card_takes_effect_once_the_host_has_switched_them_off(world):
    room = world.room(world.ann, world.bob)
    luck.give(world.admin, world.bob, "free", None)
    players.play_luck(room.pk, world.bob.pk, 1, Luck.FREE)
    hosting.change_room(room.pk, world.ann.pk, allows_luck=False)
    play_hand(room)
    assert (table_of(room).hand.player(1).fee, luck.held(world.bob.pk).count()) == (1, 1)
    assert "Ann switched luck cards off, so you have your card back." in told(world.bob, room)
    hosting.change_room(room.pk, world.ann.pk, allows_luck=True)
    start_hand(room)
    players.play_luck(room.pk, world.bob.pk, 2, Luck.FREE)
    with pytest.raises(Refused, match="A luck card is in this hand"):
        hosting.change_room(room.pk, world.ann.pk, allows_luck=False)
