"""What must be true after a fault run. Each check yields its violations."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from .players import Diary

Books = dict[str, Any]
_CUTS = {"cut": "secret", "second_cut": "secret"}
_MOVE_FIELDS = {"call": "wants", "bid": "amount", "bet": "stakes", "show": "spot", **_CUTS}


def violations(books: Books, diary: Diary) -> Iterator[str]:
    if books["total"]:
        yield f"chips were made or lost: the accounts add up to {books['total']}"
    if books["owed"]:
        yield f"{books['owed']} fees or penalties were never posted"
    yield from _play_went_on(books, diary)
    yield from _every_hand_ended(books)
    yield from _confirmed_is_recorded(books, diary)
    yield from _rewards_paid_once(books, diary)
    yield from _nobody_penalised(books, diary)


def _play_went_on(books: Books, diary: Diary) -> Iterator[str]:
    """Every other check would pass if nobody had played."""
    for room in diary.rooms - {hand["room"] for hand in books["hands"]}:
        yield f"no hand was played in room {room}"
    for member in diary.members - {member for _, member, _ in diary.confirmed}:
        yield f"no action of member {member} was confirmed"


def _every_hand_ended(books: Books) -> Iterator[str]:
    for room, started in books["started"].items():
        ended = sorted(hand["number"] for hand in books["hands"] if hand["room"] == int(room))
        if ended != list(range(1, started + 1)):
            yield f"room {room} started {started} hands and recorded {len(ended)}"


def _confirmed_is_recorded(books: Books, diary: Diary) -> Iterator[str]:
    hands = {(hand["room"], hand["number"]): hand for hand in books["hands"]}
    for room, member, sent in diary.confirmed:
        if "hand" not in sent or (
            sent["type"] == "ready" and sent["hand"] > books["started"][str(room)]
        ):
            continue
        hand = hands.get((room, sent["hand"]))
        if not (hand and _is_in(hand, member, sent)):
            yield f"confirmed for member {member} in room {room}, but not recorded: {sent}"


def _is_in(hand: dict[str, Any], member: int, sent: dict[str, Any]) -> bool:
    seats = [player["seat"] for player in hand["players"] if player["member"] == member]
    if sent["type"] == "ready":
        return bool(seats)
    if sent["type"] == "force_quit":
        return hand["quitter"] in seats
    moves = [
        step["move"] for step in hand["steps"] if step["seat"] in seats and not step["by_clock"]
    ]
    field = _MOVE_FIELDS[sent["type"]]
    return any(move["type"] == sent["type"] and move[field] == sent[field] for move in moves)


def _rewards_paid_once(books: Books, diary: Diary) -> Iterator[str]:
    claims = Counter(
        f"task:{member}:{sent['task']}:{sent['period']}"
        for _, member, sent in diary.confirmed
        if sent["type"] == "claim"
    )
    paid: Counter[str] = Counter(books["rewards"])
    for key, times in claims.items():
        if (times, paid[key]) != (1, 1):
            yield f"{key} was confirmed {times} times and paid {paid[key]} times"


def _nobody_penalised(books: Books, diary: Diary) -> Iterator[str]:
    """The players always answer, so any clock that beat them was the outage's doing."""
    for room, member in diary.unseated:
        yield f"member {member} was stood up in room {room}"
    for hand in books["hands"]:
        if hand["room"] not in diary.rooms:  # At a night's tables, some do go home.
            continue
        where = f"hand {hand['number']} of room {hand['room']}"
        for player in hand["players"]:
            if (
                player["penalty"]
                and (hand["room"], player["member"], hand["number"]) not in diary.quits_asked
            ):
                yield f"member {player['member']} paid a penalty in {where} without quitting"
        if any(step["by_clock"] and step["move"]["type"] not in _CUTS for step in hand["steps"]):
            yield f"a clock played for someone in {where}"
