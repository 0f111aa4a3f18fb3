"""Push (推注): whoever has just beaten the banker may stake their winnings too, once."""

from tables.engine.rules.house import Rules

from .state import Hand, Phase


def amount(stake: int, won: int, last_steps: tuple[int, ...], rules: Rules) -> int | None:
    """The push that a win allows, or None. The stake must have been a step, so no banker's 0."""
    if not rules.push or won <= 0 or stake not in last_steps:
        return None
    pushed = min(stake + won, rules.push * rules.bet_steps[0])
    return pushed if is_possible(pushed, rules) else None


def is_possible(pushed: int, rules: Rules) -> bool:
    return rules.bet_steps[-1] < pushed <= rules.largest_bet


def after(last: Hand | None, member: int, seat: int, rules: Rules) -> int | None:
    """What a member may push in the hand that follows `last` in one sitting, from one seat."""
    if not (rules.push and last) or last.phase is not Phase.COMPLETED or last.banker is None:
        return None
    if last.seat_of(member) != seat or len(spots := last.player(seat).spots) > 1:
        return None
    return amount(spots[0].stake, last.net(seat), last.rules.bet_steps, rules)
