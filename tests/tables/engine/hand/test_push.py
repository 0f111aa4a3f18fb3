import json
from dataclasses import replace

import pytest

from tables.engine import export
from tables.engine.rules.house import PARTY
from tables.engine.table import commands as c
from tables.engine.table.state import Person
from tables.engine.verify import Wrong, verify
from tests.support.engine import (
    NINE,
    NONE,
    TEN,
    TWO,
    all_ready,
    expire,
    in_person,
    obey,
    party_hand,
    seated_table,
)


@pytest.mark.parametrize(
    ("held", "bid", "stake", "then"),
    [(NINE, 1, 2, (1, 2, 8)), (TEN, 3, 2, (1, 2, 10)), (TWO, 1, 1, (1, 2))],
)
def test_a_win_offers_one_push(rig, held, bid, stake, then):
    rig(NONE, held)
    won, _ = party_hand(seated_table(PARTY, 2), bid, stake)
    table, offered = party_hand(won, 1, then[-1])
    assert offered == then
    assert len(then) == 2 or party_hand(table, 1, 1)[1] == (1, 2)


@pytest.mark.parametrize("ending", ["sitting out", "a void hand", "a new sitting"])
def test_the_chance_to_push_ends(rig, ending):
    rig(NONE, NINE)
    length = 1 if ending == "a new sitting" else 9
    table, _ = party_hand(seated_table(replace(PARTY, hands=length), 2), 1, 2)
    table = obey(table, c.Sit(Person(2, "", "0"), 0))
    if ending == "sitting out":
        table = in_person(expire(all_ready(table, 0, 2)))
    elif ending == "a void hand":
        table = obey(all_ready(table), c.ForceQuit(2, 2, 10**6, 0))
    else:
        table = obey(table, c.PlayAgain(0, 1))
    assert all_ready(table).running.player(1).push is None


def test_verify_checks_a_push_against_the_hand_before(rig):
    rig(NONE, NINE)
    won, _ = party_hand(seated_table(PARTY, 2), 1, 2)
    hands = won.hand, party_hand(won, 1, 1)[0].hand
    first, second = (json.loads(json.dumps({"id": 1, **export.exported(h)})) for h in hands)
    verify(second, first)
    for altered, earlier in (9, first), (None, first), (11, None), (2, None):
        second["players"][1]["push"] = altered
        with pytest.raises(Wrong, match=r"players\[1\].push"):
            verify(second, earlier)
