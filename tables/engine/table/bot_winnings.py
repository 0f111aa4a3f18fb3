"""The limit on what a person keeps of their winnings from bots.

Bots play with the pool's chips, so a person keeps only so much of what they win from them.

The hand is settled by the rules as any other. The rest then comes off the stack at once, before
it can be staked again or lost on purpose to a friend.
"""

import dataclasses
from collections.abc import Callable, Collection

from tables.engine.hand.state import Hand
from tables.engine.values import replace

from .events import Event, Excess, HandEnded, StoodUp
from .state import Seat, Table

Allowance = Callable[[int], int]
"""How much more a member may keep."""


def won_from(hand: Hand, seat: int, others: Collection[int]) -> int:
    """What a seat won from those other seats, or lost to them."""
    won = sum(p.paid for p in hand.payments if p.payee == seat and p.payer in others)
    return won - sum(p.paid for p in hand.payments if p.payer == seat and p.payee in others)


def limited(table: Table, events: list[Event], allowance: Allowance) -> Table:
    """If a hand has just ended, take back its excess, and say so in the events."""
    at = next((n for n, event in enumerate(events) if isinstance(event, HandEnded)), None)
    if at is None:
        return table
    ended = events[at]
    assert isinstance(ended, HandEnded)
    if not (excess := _excess(ended, allowance)):
        return table

    def less_excess(seat: Seat) -> Seat:
        chips = sum(each.chips for each in excess if each.member == seat.person.member)
        return replace(seat, stack=seat.stack - chips)

    events[at] = dataclasses.replace(ended, excess=excess)
    for n, event in enumerate(events):
        if n > at and isinstance(event, StoodUp):
            events[n] = dataclasses.replace(event, seat=less_excess(event.seat))
    return replace(
        table,
        seats=tuple(map(less_excess, table.seats)),
        departed=tuple(map(less_excess, table.departed)),
    )


def _excess(ended: HandEnded, allowance: Allowance) -> tuple[Excess, ...]:
    hand, bots = ended.hand, ended.bot_seats
    if hand.rules.is_scored or not bots:
        return ()
    people = [player for player in hand.players if player.seat not in bots]
    found = []
    for player in people:
        won = won_from(hand, player.seat, bots)
        if won <= 0 or (over := won - allowance(player.member)) <= 0:
            continue
        chips = min(over, player.stack - player.fee + hand.net(player.seat))
        found.append(Excess(player.member, chips))
        over -= chips
        # A banker may have paid it out again in this very hand. The last to be paid give it back.
        for other in reversed(hand.round_from(player.seat)[1:]):
            if other in people:
                chips = min(over, max(won_from(hand, other.seat, [player.seat]), 0))
                found.append(Excess(other.member, chips, banker=player.member))
                over -= chips
    return tuple(each for each in found if each.chips)
