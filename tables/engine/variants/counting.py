"""What a card may count as, and which three make a bull whatever they add up to."""

from ..cards import TEN, Card, Cards
from ..rules import Rules, ThreeSix

_ANYTHING = (TEN, *range(1, TEN))
_THREE_SIX: dict[ThreeSix, dict[int, tuple[int, ...]]] = {
    ThreeSix.OFF: {},
    ThreeSix.EITHER: {3: (3, 6), 6: (6, 3)},
    ThreeSix.SWAPPED: {3: (6,), 6: (3,)},
}


def values(card: Card, rules: Rules) -> tuple[int, ...]:
    """Its own points come first, if it may have them."""
    if rules.wild_jokers and card.is_joker:
        return _ANYTHING
    points = card.points
    return _THREE_SIX[rules.three_six].get(points) or (points,)


def is_triple(three: Cards, rules: Rules) -> bool:
    """三条. Each joker has a rank of its own, so it is in none."""
    return rules.triples and three[0].rank == three[1].rank == three[2].rank
