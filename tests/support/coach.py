import html
import re

import pytest

from tables.engine.hand.moves import Bid
from tables.engine.rules.house import BID
from tests.support.world import (
    move,
    play_until,
    start_hand,
)

STRONG, WEAK = "KS QS JH TD 2C", "TC 2D JD 9C 5H"
"""The first four win 1.38 and lose 0.50. With the fifth they are Bull 2 and no bull."""


def text_of(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.text)).split())


@pytest.fixture
def sitting(world, rig):
    """Bob bids on weak cards four times, more each time, and Ann bets the least on strong ones."""
    room = world.room(world.ann, world.bob, rules=BID)
    rig(STRONG, WEAK)
    for bid in 1, 2, 3, 4:
        start_hand(room)
        move(room, world.bob, Bid(bid))
        play_until(room)
    return room
