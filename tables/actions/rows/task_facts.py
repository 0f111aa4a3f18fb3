"""A room's rules and a hand's results, in the terms that tasks are counted in."""

from functools import lru_cache

from clubs.rewards.task_lines import Played, Possible
from tables.engine.hand.state import Hand, Player
from tables.engine.rules.house import BankerMode, Rules

_NO_TURN_AT_THE_BANK = (BankerMode.NONE, BankerMode.FIXED)


@lru_cache(maxsize=256)
def possible(rules: Rules) -> Possible:
    return Possible(frozenset(rules.classes), banking=rules.banker not in _NO_TURN_AT_THE_BANK)


def played(hand: Hand, player: Player) -> Played:
    classes = [spot.hand_class for spot in player.spots if spot.hand_class]
    # A payment to the banker, or to the best hand, names the loser's spot; theirs is the first.
    winning = [
        classes[p.spot if p.seat == player.seat else 0]
        for p in hand.payments
        if p.payee == player.seat and not p.is_tie
    ]
    ranking = hand.rules.classes
    return Played(
        member=player.member,
        net=hand.net(player.seat),
        banked=player.seat == hand.banker,
        held=frozenset(classes),
        won_with=frozenset(ranking[: max(map(ranking.index, winning), default=-1) + 1]),
    )
