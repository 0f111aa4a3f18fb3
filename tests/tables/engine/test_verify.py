import copy
import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given

from tables.engine import export
from tables.engine.cards import shuffle
from tables.engine.hand import play
from tables.engine.hand.moves import Cut, Quit
from tables.engine.hand.state import Entrant, Phase
from tables.engine.rules.house import BID, FOUR, PARTY
from tables.engine.verify import Malformed, Wrong, verify
from tests.support.engine import SEED, by_default, house_rules, take

SECRETS = ["11" * 32, "22" * 32]


def record_of(rules=FOUR, quits=False):
    entrants = tuple(
        Entrant(seat, seat, 5000, shuffle.digest(secret)) for seat, secret in enumerate(SECRETS)
    )
    hand = by_default(play.start(1, rules, SEED, entrants, None), until=Phase.CUT)
    hand = take(hand, (0, Cut(SECRETS[0])), (1, Cut(SECRETS[1])))
    hand = take(hand, (1, Quit(10**6))) if quits else by_default(hand)
    return json.loads(json.dumps({"id": 7, **export.exported(hand)}))


@given(house_rules())
def test_an_honest_hand_passes_and_the_same_hand_with_a_chip_moved_does_not(rules):
    verify(record_of(rules, quits=True))
    verify(record := record_of(rules))
    record["players"][0]["net"] += 1
    with pytest.raises(Wrong):
        verify(record)


@pytest.mark.parametrize("has_steps", [True, False])
@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (("hands", 1, "cards", 2), "RJ", "hands[1].cards"),
        (("shuffle", "seed"), "ff" * 32, "shuffle.seed"),
        (("shuffle", "cuts", 1, "secret"), "33" * 32, "shuffle.cuts[1].secret"),
        (("shuffle", "cuts", 1, "secret"), None, "hands[0].cards"),
        (("hands", 0, "class"), "bomb", "hands[0].class"),
        (("hands", 1, "stake"), 11, "hands[1].stake"),
        (("players", 1, "net"), 1, "players[1].net"),
        (("players", 0, "fee"), 0, "players[0].fee"),
        (("payments", 0, "paid"), 1, "payments[0].paid"),
        (("bid",), 2, "bid"),
    ],
)
def test_an_altered_field_is_named(path, value, named, has_steps):
    record = part = record_of()
    if not has_steps:
        del record["steps"]
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with pytest.raises(Wrong) as raised:
        verify(record)
    assert str(raised.value).startswith(named)


def test_an_altered_penalty_is_caught():
    record = record_of(replace(BID, players=2), quits=True)
    record["players"][1]["penalty"] -= 1
    with pytest.raises(Wrong, match="penalty"):
        verify(record)


@pytest.mark.parametrize(
    "field", ["shuffle", "hands", "players", "rules", "steps", "bid", "banker", "status"]
)
@pytest.mark.parametrize("junk", [None, "x", [[]], {"a": 1}])
def test_junk_in_any_field_is_reported_rather_than_crashing(field, junk):
    with pytest.raises((Malformed, Wrong)):
        verify(record_of() | {field: junk})


@pytest.mark.parametrize(("luck", "wins"), [("double", True), ("shield", False), (None, True)])
def test_an_altered_luck_bonus_is_caught(luck, wins):
    record = record_of() | {"luck_cap": 3}
    seat, player = next((i, p) for i, p in enumerate(record["players"]) if (p["net"] > 0) == wins)
    player |= {"luck": luck, "luck_bonus": 3 if luck else 0}
    assert "players.luck_bonus" not in verify(record)
    for wrong in 2, 4, "3":
        player["luck_bonus"] = wrong
        with pytest.raises(Wrong, match=rf"players\[{seat}\].luck_bonus"):
            verify(record)


def test_with_no_cap_in_the_record_a_bonus_is_bounded_and_named_as_unproven():
    record = record_of()
    winner = max(record["players"], key=lambda player: player["net"])
    winner |= {"luck": "double", "luck_bonus": winner["net"]}
    assert "players.luck_bonus" in verify(record)
    winner["luck_bonus"] += 1
    with pytest.raises(Wrong, match="luck_bonus"):
        verify(record)


def figures(value, path=()):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from figures(each, (*path, key))
    elif isinstance(value, int):
        yield path


@pytest.mark.parametrize("quits", [False, True])
@pytest.mark.parametrize("rules", [FOUR, PARTY])
def test_every_figure_is_either_checked_or_named(rules, quits):
    record = record_of(rules, quits) | {"luck_cap": 9, "club": 1, "room": 1, "sitting": 1}
    for player in record["players"]:
        player |= {"luck_bonus": 0, "namesake": 1}
    named, unnoticed = verify(record), set()
    for *path, last in figures(record):
        altered = part = copy.deepcopy(record)
        for key in path:
            part = part[key]
        part[last] = not part[last] if isinstance(part[last], bool) else part[last] + 1
        with suppress(Wrong, Malformed):
            verify(altered)
            unnoticed.add(".".join(key for key in (*path, last) if isinstance(key, str)))
    assert {name for name in unnoticed if not name.startswith(tuple(named))} == set()
