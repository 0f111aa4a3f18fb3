"""A hand whose stored record was altered says so first, wherever it is opened."""

import json

import pytest

from tables.history.audit import audit
from tables.models import Hand, HandLink
from tests.support.client import Client
from tests.support.downloads import downloaded
from tests.support.world import (
    client_of,
    play_hand,
)

ALTERATIONS = {
    "another seed": lambda hand: hand.update(seed="ab" * 32),
    "a seed that is no seed": lambda hand: hand.update(seed="xyz"),
    "a secret": lambda hand: hand["players"][1].update(secret="ab" * 32),
    "a stake": lambda hand: hand["players"][1]["spots"][0].update(stake=100),
    "a payment": lambda hand: hand["payments"][0].update(paid=7),
    "a player": lambda hand: hand["players"][1].update(member=987_654),
    "no record": lambda hand: hand.clear(),
}


@pytest.mark.parametrize("what", ALTERATIONS)
def test_its_page_and_its_link_open_with_the_failure_on_top(world, what):
    play_hand(room := world.room(world.ann, world.bob))
    hand, client = room.hands.get(), client_of(world.ann)
    link = HandLink.objects.create(hand=hand, member=world.ann).get_absolute_url()
    assert "fails its check" not in client.get(hand.get_absolute_url()).text
    ALTERATIONS[what](record := json.loads(hand.record))
    Hand.objects.update(record=json.dumps(record))
    assert audit().faults
    for page in client.get(hand.get_absolute_url()).text, client_of(None).get(link).text:
        assert page.index("This hand fails its check") < page.index("<header")
        assert "agrees with itself" not in page
    club = f"/clubs/{world.club.pk}/"
    play_hand(room)
    for page in f"{club}hands/", f"/r/{room.token}/recent/":
        assert "Hand 1" in client.get(page).text
    exported = downloaded(client.get(f"{club}hands.jsonl")).splitlines()
    assert [json.loads(line)["id"] for line in exported] == [hand.pk, hand.pk + 1]
    assert json.loads(downloaded(client.get(f"/hands/{hand.pk}.jsonl")))["id"] == hand.pk
    is_damaged = what in ("a player", "no record")
    assert ("fails its check" in downloaded(client.get(f"{club}hands.csv"))) == is_damaged
    for page in f"{club}statistics/", f"/r/{room.token}/sittings/1/":
        assert "Was it the cards" in client.get(page).text


def test_a_sitting_or_a_season_that_does_not_exist_is_not_found(world):
    client, room = client_of(world.ann), world.room()
    for url in f"/r/{room.token}/sittings/%s/", f"/clubs/{world.club.pk}/standings/?season=%s":
        assert [client.get(url % n).status_code for n in (0, 1, 2)] == [404, 200, 404]


def test_a_shared_hand_gives_the_clubs_time_with_its_zone(world, hands):
    world.set(time_zone="Asia/Shanghai")
    link = HandLink.objects.create(hand=hands[1], member=world.ann)
    assert "2030-01-02 20:00 UTC+08:00" in Client().get(link.get_absolute_url()).text


def test_a_shared_link_shows_one_hand_and_nothing_else_until_revoked(world):
    room = world.room(world.ann, world.bob)
    play_hand(room)
    share = f"/hands/{Hand.objects.get().pk}/share/"
    assert client_of(world.admin).post(share).status_code == 403
    client_of(world.ann).post(share)
    link = HandLink.objects.get().get_absolute_url()
    page = Client().get(link).text
    assert "Bob" in page
    assert not any(
        private in page for private in (room.token, room.code, "Friday", "/clubs/", "/hands/")
    )
    client_of(world.ann).post(share, {"revoke": 1})
    assert Client().get(link).status_code == 404
