"""How a bot plays. It is given the views of its seat, and nothing else."""

from zlib import crc32

from tables.engine.cards.judging import best
from tables.engine.hand import economy
from tables.engine.hand.moves import Bet, Bid, Call, Move, Show
from tables.engine.hand.state import Phase
from tables.engine.rules.house import TOP_BID
from tables.engine.views import OwnView, PublicView, Status

from .commands import Command, Play, Ready, TopUp


def decide(public: PublicView, own: OwnView | None, member: int) -> list[Command]:
    if own is None or not own.is_turn:
        return []
    if public.phase is not Phase.READY:
        return [Play(member, public.hand, move) for move in _moves(public, own)]
    rules = public.rules
    if economy.purse(rules, own.stack) < rules.least_buy_in:
        return [
            TopUp(member, rules.most_buy_in - own.stack, own.top_ups),
            Ready(member, public.hand),
        ]
    return [Ready(member, public.hand)]


def _moves(public: PublicView, own: OwnView) -> list[Move]:
    # The seal is public and new each hand, which is all the variety that a bot needs.
    whim = crc32(f"{public.seal} {own.seat}".encode())
    match public.phase:
        case Phase.CALL:
            return [Call(wants=whim % 3 == 0)]
        case Phase.BID:
            return [Bid(min(_confidence(public, own, whim) * TOP_BID // 10, public.rules.top_bid))]
        case Phase.BET:
            stake = own.steps[_confidence(public, own, whim) * (len(own.steps) - 1) // 10]
            if own.steps[-1] not in public.rules.bet_steps and whim // 7 % 3 == 0:
                stake = own.steps[-1]  # A push, now and then.
            spots = min(1 + whim // 11 % own.spots_open, own.stake_limit // stake)
            spots = min(spots, 1 + _spots_to_spare(public))
            return [Bet((stake,) * spots)]
        case Phase.ARRANGE:
            return [
                Show(best(spot.cards, public.rules)[1], number)
                for number, spot in enumerate(own.spots)
                if spot.hand_class is None
            ]
    return []


def _spots_to_spare(public: PublicView) -> int:
    """What is left of the deck once every person who has yet to bet has all that they may want."""
    people = sum(s.status is Status.THINKING and not s.person.is_bot for s in public.seats)
    taken = sum(len(seat.spots) for seat in public.seats)
    return max(public.rules.hands_in_deck - taken - people * (public.rules.spots - 1), 0)


def _confidence(public: PublicView, own: OwnView, whim: int) -> int:
    """From 0 to 10: by the cards seen so far, or on a whim if there are none."""
    seen = own.spots[0].cards if own.spots else ()
    if len(seen) == 5:
        return min(public.rules.classes.index(best(seen, public.rules)[0]), 10)
    return 10 * sum(card.points == 10 for card in seen) // len(seen) if seen else whim % 11
