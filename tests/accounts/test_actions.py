import pytest

from accounts import actions
from tables.actions import chat
from tables.history.exports import json_lines
from tables.models import ChatLine, Hand, Room
from tests.support.accounts import signs_in
from tests.support.world import PASSWORD, assert_clean_audit, client_of, play_hand

pytestmark = pytest.mark.django_db


def test_a_new_nickname_shows_at_the_table(world):
    room = world.room(world.ann)
    client_of(world.ann).post("/me/", {"nickname": "安妮", "language": "zh-hant"})
    assert Room.objects.get(pk=room.pk).table.seats[0].person.name == "安妮"
    assert 'lang="zh-hant"' in client_of(world.ann).get("/").text


def test_deleting_an_account_anonymises_its_hands_and_keeps_the_ledger(world):
    actions.update_profile(world.bob.user, nickname="Roberto")
    room = world.room(world.bob, world.ann)
    play_hand(room)
    chat.say(room.pk, world.bob.pk, "hello")
    client = client_of(world.bob)
    assert "not your password" in client.post("/me/delete/", {"password": "no"}).text
    client.post("/me/delete/", {"password": PASSWORD})
    exported = "".join(json_lines(Hand.objects.all()))
    assert "Former player" in exported
    assert (
        "Roberto"
        not in exported
        + Room.objects.get().state
        + client_of(world.ann).get(room.get_absolute_url()).text
    )
    assert not ChatLine.objects.exists()
    assert not signs_in("bob")
    assert_clean_audit()


def test_an_owner_must_hand_over_before_deleting_their_account(world):
    assert "Hand it over" in client_of(world.owner).post("/me/delete/", {"password": PASSWORD}).text
    assert signs_in("owner")


def test_a_lone_owners_rooms_close_with_their_account(client):
    client.post("/rooms/new/", {"nickname": "Solo"})
    client.post("/me/delete/", {"confirm": "1"})
    room = Room.objects.get()
    assert (room.is_closed, room.club.name) == (True, "—")
