"""No club is left with nobody to run it."""

import pytest

from clubs.actions import clubs, endings, members
from clubs.models import Club
from tables.actions import chat, players, rooms
from tables.models import ChatLine, HandLink
from tests.support.accounts import get_code
from tests.support.pages import Browser
from tests.support.world import (
    assert_clean_audit,
    guest,
    play_hand,
    run_out_the_clock,
    start_hand,
    table_of,
)


@pytest.fixture
def host(db):
    return clubs.found(guest("Host"), "Friday")


def test_a_guest_owner_is_offered_an_account_or_a_hand_over_before_signing_out(host):
    browser, heir = Browser(host), members.join(guest("Heir"), host.club)
    page = browser.open("/accounts/logout/")
    assert {"/me/keep/", f"/clubs/{host.club_id}/members/"} <= set(page.links)
    browser.post("/accounts/logout/", page.form().fields)
    assert browser.user == host.user
    members.hand_over(host, heir.pk)
    browser.fill("/accounts/logout/")
    assert not browser.user.is_authenticated


def test_they_may_sign_out_of_one_device_but_not_of_the_last(host):
    here, there = Browser(host), Browser()
    members.join(guest("Heir"), host.club)
    there.fill("/played-before/", code=get_code(here))
    here.fill("/accounts/logout/")
    assert not here.user.is_authenticated
    assert "Nobody could run Friday" in there.open("/accounts/logout/").text


def test_a_lone_guest_who_signs_out_leaves_no_way_into_their_club(host):
    room, invite = rooms.open_room(host), clubs.make_invite(host)
    players.sit(room.pk, host.pk, 500)
    Browser(host).fill("/accounts/logout/")
    assert [Browser().open(each.get_absolute_url()).status for each in (room, invite)] == [403, 400]
    assert_clean_audit()


def test_an_owner_deletes_a_club_after_an_offer_of_its_export(world):
    room, invite = world.room(world.ann, world.bob), clubs.make_invite(world.owner)
    play_hand(room)
    chat.say(room.pk, world.ann.pk, "hello")
    shared = HandLink.objects.create(hand=room.hands.get(), member=world.ann)
    start_hand(room)
    browser, club = Browser(world.owner), world.club.get_absolute_url()
    page = browser.open(f"{club}delete/")
    assert {f"{club}hands.jsonl", f"{club}ledger.csv"} <= set(page.links)
    assert "required" in browser.send(page.form()).text
    assert browser.get(club).status_code == 200
    assert "is deleted" in browser.send(page.form(), understood="on").text
    for who in world.owner, world.ann:
        for each in world.club, room, invite, shared, shared.hand:
            assert Browser(who).open(each.get_absolute_url()).status in (403, 404)
        assert "Friday" not in Browser(who).open("/").text
    while table_of(room).running:
        run_out_the_clock(room)
    assert (table_of(room).seats, ChatLine.objects.count()) == ((), 0)
    assert_clean_audit()


def test_members_are_told_that_their_club_was_deleted(world):
    room, ann = world.room(world.ann), Browser(world.ann)
    endings.delete_club(world.owner)
    assert "This club has been deleted." in ann.open(room.get_absolute_url()).text
    home = ann.open("/")
    assert "Owner has deleted a club that you were in." in home.text
    assert "has deleted" not in ann.send(home.form("notices")).text
    assert Club.objects.get().is_deleted
