"""Each person's result in a hand, split into what came from people and what came from bots."""

from collections import Counter

from tables.engine.table.bot_winnings import won_from
from tables.engine.table.events import HandEnded


def from_people(event: HandEnded) -> dict[int, int]:
    """What each member won from or lost to other people, if they were compared with any."""
    hand = event.hand
    people = set(hand.seats) - event.bot_seats
    duels = [(p.payer, p.payee) for p in hand.payments if {p.payer, p.payee} <= people]
    compared = sorted({seat for duel in duels for seat in duel})
    nets = {hand.player(seat).member: won_from(hand, seat, people) for seat in compared}
    for excess in event.excess:
        if excess.banker:
            nets[excess.member] -= excess.chips
            nets[excess.banker] += excess.chips
    return nets


def kept_from_bots(event: HandEnded) -> Counter[int]:
    """What each member kept from bots, towards their daily limit. A loss is negative."""
    hand, bots = event.hand, event.bot_seats
    people = [player for player in hand.players if player.seat not in bots]
    kept = Counter({player.member: won_from(hand, player.seat, bots) for player in people})
    for excess in event.excess:
        kept[excess.banker or excess.member] -= excess.chips
    return kept
