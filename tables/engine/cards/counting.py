"""What a card may count as, and which three make a bull whatever they add up to."""

from functools import cache

from tables.engine.rules.house import Rules, ThreeSix

from .card import FULL_DECK, JOKERS, TEN, Card

_ANYTHING = (TEN, *range(1, TEN))
_THREE_SIX: dict[ThreeSix, dict[int, tuple[int, ...]]] = {
    ThreeSix.OFF: {},
    ThreeSix.EITHER: {3: (3, 6), 6: (6, 3)},
    ThreeSix.SWAPPED: {3: (6,), 6: (3,)},
}


def values(rules: Rules) -> dict[Card, tuple[int, ...]]:
    """What each card may count as. Its own points come first, if it may have them."""
    return _values(rules.three_six, rules.wild_jokers)


@cache
def _values(three_six: ThreeSix, wild_jokers: bool) -> dict[Card, tuple[int, ...]]:
    plain = {card: _THREE_SIX[three_six].get(card.points, (card.points,)) for card in FULL_DECK}
    return plain | dict.fromkeys(JOKERS if wild_jokers else (), _ANYTHING)


def is_triple(one: Card, two: Card, three: Card) -> bool:
    """Whether three cards share a rank (三条). A joker has its own rank, so is in no triple."""
    return one.rank == two.rank == three.rank
