from dataclasses import replace

import pytest

from tables.actions import hosting
from tables.engine.hand.state import Phase
from tables.engine.rules.house import BID, FOUR
from tests.support.engine import FIXED
from tests.support.pages import Browser
from tests.support.sockets import words
from tests.support.world import client_of, play_until, start_hand


def test_how_to_play_describes_the_running_hand_and_what_is_coming(world):
    room = world.room(world.ann, world.bob)
    start_hand(room)
    play_until(room, Phase.ARRANGE)
    hosting.change_rules(room.pk, world.ann.pk, replace(FIXED, fee=7))
    text = words(Browser(world.ann).open(f"{room.get_absolute_url()}how-to-play/").text)
    assert ("match fee of 1 " in text, "next one: Match fee: 1 → 7" in text) == (True, True)


pytestmark = pytest.mark.django_db


def test_how_to_play_follows_the_rooms_own_rules(world):
    four, bid = (
        client_of(world.ann).get(f"{world.room(rules=rules).get_absolute_url()}how-to-play/").text
        for rules in (FOUR, BID)
    )
    assert "jokers are worth 10" in four
    assert "Straight flush" not in four
    assert "jokers are worth 10" not in bid
    assert "Straight flush" in bid
