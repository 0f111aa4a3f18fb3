from dataclasses import replace

import pytest

from common.errors import Refused
from tables.actions import players
from tables.engine.rules.house import FOUR
from tests.support.world import (
    table_of,
    wallet,
)

pytestmark = pytest.mark.django_db


def test_a_buy_in_needs_the_rooms_range_and_the_wallets_chips(world):
    room = world.room(rules=replace(FOUR, most_buy_in=50_000))
    for amount, reason in (199, "from 200 to 50000"), (10_001, "holds only 10000"):
        with pytest.raises(Refused, match=reason):
            players.sit(room.pk, world.ann.pk, amount)
    assert (table_of(room).seats, room.seats.count(), wallet(world.ann)) == ((), 0, 10_000)
