"""Bid floor (下注限制): whoever bid highest and lost the draw cannot hide behind the least bet."""

from tables.engine.rules.house import BankerMode

from .state import Hand, Player


def applied(stakes: tuple[int, ...], hand: Hand, player: Player) -> tuple[int, ...]:
    rules = hand.rules
    is_bound = rules.bid_floor and rules.banker is BankerMode.BID and player.bid == hand.bid
    return stakes[1:] if is_bound and stakes[1:] else stakes
