"""What a seat may bet now. The buttons, the check of a bet, the clock and the bots all ask here."""

from .hand import Hand, Player
from .variants import bid_floor


def allowed(hand: Hand, player: Player) -> tuple[int, ...]:
    """Low to high, and never empty."""
    limit, stakes = hand.stake_limit(player), (*hand.rules.bet_steps, player.push)
    covered = tuple(stake for stake in stakes if stake and stake <= limit)
    return bid_floor.applied(covered, hand, player)
