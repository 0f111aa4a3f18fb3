"""What a seat may bet now. The buttons, the check of a bet, the clock and the bots all ask here."""

from . import bid_floor
from .state import Hand, Player


def allowed(hand: Hand, player: Player) -> tuple[int, ...]:
    """The stakes that a player may bet, low to high. There is always at least one."""
    limit, stakes = hand.stake_limit(player), (*hand.rules.bet_steps, player.push)
    covered = tuple(stake for stake in stakes if stake and stake <= limit)
    return bid_floor.applied(covered, hand, player)
