"""Whose link lets people into a club, and for how long."""

from dataclasses import replace
from datetime import timedelta

import pytest

from clubs.actions import endings, members
from clubs.models import AdminAct, Club, Member
from tables import jobs
from tables.actions import hosting, idle, rooms
from tables.engine.rules.house import BID, CLASSIC
from tables.models import Room
from tests.support.nights import begin_night, plan_night
from tests.support.pages import Browser
from tests.support.world import (
    FIXED,
    assert_clean_audit,
    post_charges,
    start_hand,
    table_of,
    wallet,
)

Act = AdminAct.Kind


def status_after_joining(url, nickname="Stranger"):
    (browser := Browser()).fill(url, nickname=nickname)
    return browser.user.memberships.get().status


def test_a_plain_members_room_lets_nobody_in_and_they_are_told_so(world):
    ann, stranger = Browser(world.ann), Browser()
    assert "It opens in Friday, for that club's members." in ann.open("/").text
    table = ann.fill("/", "preset")
    assert table.text.count("This room is for the members of Friday.") == 2
    room = Room.objects.get()
    door = stranger.fill("/", "code", code=room.code)
    assert "You can ask its admins" in door.text
    assert "has to approve you" in stranger.send(door.form(), nickname="Stranger").text
    for page in "", "members/", "hands/", "hands.csv", "log/":
        assert stranger.get(f"/clubs/{world.club.pk}/{page}").status_code == 404
    assert status_after_joining(f"{table.url}tv/", "Television") == "pending"


def test_that_member_is_one_tap_from_a_room_in_a_club_of_their_own(world):
    ann = Browser(world.ann)
    own = ann.send(ann.fill("/", "preset", ("preset", "classic")).form("own_club"))
    room = Room.objects.latest("pk")
    assert (room.club.name, room.table.rules, own.url) == (
        "Ann's club",
        CLASSIC,
        f"/r/{room.token}/",
    )
    assert status_after_joining(own.url) == "active"
    assert "It opens in Ann&#39;s club, and its link lets your friends in." in ann.open("/").text


def test_a_link_lets_people_in_while_whoever_opened_the_room_may_bring_them(world):
    admins, anns = world.room(world.admin, world.ann), world.room(world.ann)
    hosting.pass_host(admins.pk, world.admin.pk, world.ann.pk)
    second = rooms.second_table(admins, world.bob)
    members.leave(world.ann)  # The owner becomes the host of her rooms.

    def statuses(round_):
        each = enumerate((admins, anns, second))
        return [status_after_joining(room.get_absolute_url(), f"{round_}{n}") for n, room in each]

    assert statuses("A") == ["active", "pending", "pending"]
    members.moderate(world.owner, Act.DEMOTE, [world.admin.pk])
    assert statuses("B") == ["pending"] * 3
    world.set(members_bring_people=True)
    assert statuses("C") == ["active", "pending", "active"]


def test_admins_hear_of_an_applicant_on_any_page_until_one_has_answered(world):
    status_after_joining(world.room(world.ann).get_absolute_url(), "Grandma")

    def are_told():
        people = world.owner, world.admin, world.ann
        return ["Grandma asks to join" in Browser(each).open("/friends/").text for each in people]

    assert are_told() == [True, True, False]
    members.moderate(world.admin, Act.APPROVE, [Member.objects.latest("pk").pk])
    assert are_told() == [False] * 3


@pytest.mark.parametrize("is_in_a_hand", [False, True])
def test_after_two_idle_weeks_stacks_go_back_and_the_link_waits_for_a_member(
    world, time_machine, is_in_a_hand
):
    room = world.room(world.owner, world.ann, rules=replace(FIXED, clocks=None, fee=0))
    if is_in_a_hand:
        start_hand(room)
    time_machine.move_to(room.created_at + timedelta(days=13, hours=23))
    assert (idle.due(), status_after_joining(room.get_absolute_url(), "Early")) == (set(), "active")
    Room.objects.update(used_at=room.used_at)  # As if they had not come.
    time_machine.shift(timedelta(hours=2))
    assert idle.due() == {room.pk}
    jobs.vacate_room(room.pk)
    assert (table_of(room).seats, room.hands.count()) == ((), is_in_a_hand)
    assert wallet(world.owner) + wallet(world.ann) == 20_000
    post_charges(world.club)
    assert_clean_audit()
    assert status_after_joining(room.get_absolute_url(), "Late") == "pending"
    ann = Browser(world.ann)
    assert "Nobody used the room for two weeks" in ann.open("/").text
    ann.open(room.get_absolute_url())
    assert status_after_joining(room.get_absolute_url(), "Later") == "active"


def test_a_room_that_is_opened_just_before_the_job_keeps_its_seats(world, time_machine):
    room = world.room(world.ann)
    time_machine.move_to(room.created_at + timedelta(weeks=3))
    Browser(world.ann).open(room.get_absolute_url())
    jobs.vacate_room(room.pk)
    assert table_of(room).find(world.ann.pk).stack == 1000


def test_every_new_room_that_shows_cards_first_cuts_again(world):
    (drawn,) = begin_night(plan_night(world.owner, rules=BID), world.ann, world.bob)
    changed = world.room()
    hosting.change_rules(changed.pk, world.owner.pk, replace(BID, cards_seen=3))
    rooms.save_rules(world.owner, "Old", BID)
    world.set(saved_rules_only=True)
    opened = rooms.open_room(world.ann, BID)
    assert [table_of(room).rules.second_cut for room in (drawn, changed, opened)] == [True] * 3
    assert not BID.second_cut


def test_members_are_told_that_their_club_was_deleted(world):
    room, ann = world.room(world.ann), Browser(world.ann)
    endings.delete_club(world.owner)
    assert "This club has been deleted." in ann.open(room.get_absolute_url()).text
    home = ann.open("/")
    assert "Owner has deleted a club that you were in." in home.text
    assert "has deleted" not in ann.send(home.form("notices")).text
    assert Club.objects.get().is_deleted


def test_someone_who_was_removed_at_a_table_is_told_at_its_door(world):
    room = world.room(world.ann)
    members.moderate(world.owner, Act.REMOVE, [world.ann.pk])
    assert "You are no longer a member" in Browser(world.ann).open(room.get_absolute_url()).text
