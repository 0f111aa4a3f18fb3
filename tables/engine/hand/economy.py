"""Where a stake comes from and goes to.

With wallets, a stack is chips that were bought in, and nobody loses more than it holds. With a
score (计分), a stack is the player's score in this sitting: it starts at 0 and has no floor.
"""

from math import inf

from tables.engine.errors import Illegal
from tables.engine.rules.house import Rules


def purse(rules: Rules, chips: int) -> float:
    """The most that someone who holds these chips can be made to pay."""
    return inf if rules.is_scored else chips


def floored(rules: Rules, stack: int) -> int:
    return stack if rules.is_scored else max(stack, 0)


def why_not_dealt_in(rules: Rules, stack: int) -> Illegal | None:
    if purse(rules, stack) >= rules.least_to_play:
        return None
    return Illegal(
        "You need %(least)s chips to be dealt in. Top up first.", least=rules.least_to_play
    )


def why_no_chips(rules: Rules) -> Illegal | None:
    """Why the room takes no top-up or luck card, or None if it plays for chips."""
    return Illegal("This room keeps a score, and uses no chips.") if rules.is_scored else None
