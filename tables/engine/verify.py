"""Checks an exported hand against the rules, with nothing but the export."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from . import codec, export, play, rules_file, shuffle
from .cards import Card
from .errors import Illegal
from .hand import Entrant, Hand, Phase, Player, Spot
from .moves import Luck, PlayLuck, Show, Step
from .rules import BankerMode, Rules
from .settle import settled
from .variants import push

_REQUIRED = (
    "format",
    "id",
    "preset",
    "rules",
    "status",
    "banker",
    "bid",
    "shuffle",
    "hands",
    "players",
)
_OPTIONAL = ("luck", "payments", "quitter", "by_autoplay", "push")


class Malformed(Exception):
    """This is not an exported hand. The argument names the field that shows it."""


class Wrong(Exception):
    """The hand is not what the rules give. The argument names the first field that is wrong."""


def verify(record: Any, earlier: Any = None) -> None:
    """`earlier` is a verified hand of that room. If it is the one before, it fixes the pushes."""
    if not isinstance(record, dict):
        raise Malformed("format")
    for field in _REQUIRED:
        if field not in record:
            raise Malformed(field)
    if record["format"] != export.FORMAT:
        raise Malformed("format")
    with _reading("rules"):
        rules = rules_file.from_dict(record["rules"])
    with _reading("shuffle"):
        _check_shuffle(record["shuffle"])
    with _reading("players"):
        players = tuple(_player(record, given) for given in record["players"])
        seats = [player.seat for player in players]
        if len(seats) < 2 or seats != sorted(set(seats) & set(range(rules.players))):
            raise Wrong("players")
        _check_pushes(record, rules, earlier)
    if record["status"] not in (Phase.COMPLETED, Phase.VOID):
        raise Wrong("status")
    if record["status"] == Phase.COMPLETED:
        with _reading("hands"):
            expected = export.exported(_from_results(record, rules, players))
        for field in ("hands", "players", "payments"):
            _compare(expected[field], record.get(field, expected[field]), field)
    # A void hand's price depends on when it was quit, which only its steps tell.
    if record["status"] == Phase.VOID or "steps" in record:
        with _reading("steps"):
            replayed = export.exported(_from_steps(record, rules, players))
            _compare(replayed | {"rules": record["rules"]}, record, "")


@contextmanager
def _reading(field: str) -> Iterator[None]:
    try:
        yield
    except Illegal:
        raise Wrong(field) from None
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Malformed(field) from None


def _check_shuffle(given: dict[str, Any]) -> None:
    if not shuffle.is_hex32(given["seed"]) or shuffle.digest(given["seed"]) != given["seal"]:
        raise Wrong("shuffle.seed / shuffle.seal")
    for i, cut in enumerate(given["cuts"]):
        secret = cut["secret"]
        if secret is not None and not (
            shuffle.is_hex32(secret) and shuffle.digest(secret) == cut["commitment"]
        ):
            raise Wrong(f"shuffle.cuts[{i}].secret / commitment")


def _check_pushes(record: dict[str, Any], rules: Rules, earlier: Any) -> None:
    follows = earlier and earlier.get("number", -2) + 1 == record.get("number")
    for i, player in enumerate(record["players"]):
        given = player.get("push")
        if follows or record.get("number") == 1:
            is_right = given == _push_earned(player, record, earlier if follows else None, rules)
        else:
            is_right = given is None or push.is_possible(given, rules)
        if not is_right:
            raise Wrong(f"players[{i}].push")


def _push_earned(player: Any, record: Any, last: Any, rules: Rules) -> int | None:
    if not last or last.get("sitting") != record.get("sitting") or last["banker"] is None:
        return None
    for then in last["players"]:
        if (then["seat"], then.get("name"), then.get("namesake")) == (
            player["seat"],
            player.get("name"),
            player.get("namesake"),
        ):
            stakes = [spot["stake"] for spot in last["hands"] if spot["seat"] == then["seat"]]
            steps = rules_file.from_dict(last["rules"]).bet_steps if rules.push else ()
            return push.amount(stakes[0], then["net"], steps, rules) if len(stakes) == 1 else None
    return None


def _player(record: dict[str, Any], given: dict[str, Any]) -> Player:
    seat = codec.read(int, given["seat"])
    cut: dict[str, Any] = next((c for c in record["shuffle"]["cuts"] if c["seat"] == seat), {})
    luck = given.get("luck") and Luck(given["luck"])
    stack = codec.read(int, given["stack_before"])
    pushed = None if given.get("push") is None else codec.read(int, given["push"])
    return Player(
        seat, seat, stack, cut.get("commitment"), luck, secret=cut.get("secret"), push=pushed
    )


def _from_results(record: dict[str, Any], rules: Rules, players: tuple[Player, ...]) -> Hand:
    """Deal, score and settle again from the stakes and picks."""
    banker, bid, given = record["banker"], codec.read(int, record["bid"]), record["hands"]
    is_bid = rules.banker is BankerMode.BID
    if banker not in {None if rules.banker is BankerMode.NONE else p.seat for p in players}:
        raise Wrong("banker")
    if not 1 <= bid <= (rules.top_bid if is_bid else 1):
        raise Wrong("bid")
    for i, spot in enumerate(given):
        pushes = [p.push for p in players if p.seat == spot["seat"] and p.push]
        if spot["stake"] not in ((0,) if spot["seat"] == banker else (*rules.bet_steps, *pushes)):
            raise Wrong(f"hands[{i}].stake")
    players = tuple(
        replace(p, spots=tuple(Spot(s["stake"]) for s in given if s["seat"] == p.seat))
        for p in players
    )
    if len(given) > rules.hands_in_deck or not all(
        1 <= len(p.spots) <= rules.spots for p in players
    ):
        raise Wrong("hands")
    known_at_deal = None if is_bid and rules.cards_seen else banker
    hand = play.dealt(
        Hand(0, rules, record["shuffle"]["seed"], (), None, players, banker=known_at_deal, bid=bid)
    )
    for i, (player, number) in enumerate(hand.dealing_order()):
        spots = list(hand.player(player.seat).spots)
        if list(spots[number].cards) != given[i]["cards"]:
            raise Wrong(f"hands[{i}].cards")
        with _reading(f"hands[{i}].picked"):
            picked = codec.read(tuple[Card, ...], given[i]["picked"] or [])
            spots[number] = play.shown(spots[number], Show(picked), rules)
        hand = hand.with_player(replace(player, spots=tuple(spots)))
    return settled(replace(hand, banker=banker))


def _from_steps(record: dict[str, Any], rules: Rules, players: tuple[Player, ...]) -> Hand:
    steps = codec.read(tuple[Step, ...], record["steps"])
    lucky_later = {step.seat for step in steps if isinstance(step.move, PlayLuck)}
    entrants = tuple(
        Entrant(
            p.seat,
            p.member,
            p.stack,
            p.commitment,
            None if p.seat in lucky_later else p.luck,
            p.push,
        )
        for p in players
    )
    hand = play.start(
        record["number"], rules, record["shuffle"]["seed"], entrants, record["due_seat"]
    )
    for step in steps:
        hand = play.take(hand, step)
    if not hand.is_over:
        raise Wrong("steps")
    return hand


def _compare(expected: Any, given: Any, path: str) -> None:
    """Raise Wrong at the first difference. Fields beyond the expected ones are ignored."""
    if isinstance(expected, dict) and isinstance(given, dict):
        for key, value in expected.items():
            if key not in given and key not in _OPTIONAL:
                raise Malformed(f"{path}.{key}".lstrip("."))
            _compare(value, given.get(key, value), f"{path}.{key}".lstrip("."))
    elif isinstance(expected, list) and isinstance(given, list) and len(expected) == len(given):
        for i, pair in enumerate(zip(expected, given, strict=True)):
            _compare(*pair, f"{path}[{i}]")
    elif expected != given:
        raise Wrong(path)
