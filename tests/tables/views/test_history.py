"""A hand whose stored record was altered says so first, wherever it is opened."""

import json

import pytest

from tables.history.audit import audit
from tables.models import Hand, HandLink
from tests.support.downloads import downloaded
from tests.support.world import client_of, play_hand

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
    if what != "a player":
        assert "Hand 1" in client.get(f"/clubs/{world.club.pk}/hands/").text
    if what not in ("a player", "no record"):
        assert json.loads(downloaded(client.get(f"/hands/{hand.pk}.jsonl")))["id"] == hand.pk
        for page in f"/clubs/{world.club.pk}/statistics/", f"/r/{room.token}/sittings/1/":
            assert "Was it the cards" in client.get(page).text


def test_a_sitting_or_a_season_that_does_not_exist_is_not_found(world):
    client, room = client_of(world.ann), world.room()
    for url in f"/r/{room.token}/sittings/%s/", f"/clubs/{world.club.pk}/standings/?season=%s":
        assert [client.get(url % n).status_code for n in (0, 1, 2)] == [404, 200, 404]
