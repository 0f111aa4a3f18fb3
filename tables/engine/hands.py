"""Naming five cards, and comparing two hands."""

from functools import lru_cache
from itertools import combinations

from .cards import TEN, Cards
from .classes import PLAIN, SPECIALS, HandClass, commonest_rank
from .rules import FiveSmallCompare, Rules

_SPLITS = [
    (three, tuple(i for i in range(5) if i not in three)) for three in combinations(range(5), 3)
]


def special(cards: Cards, rules: Rules) -> HandClass | None:
    """The highest special hand in play that these cards fit."""
    for hand_class in reversed(rules.specials):
        if SPECIALS[hand_class](cards) and (
            hand_class is not HandClass.FIVE_SMALL or _points(cards) <= rules.five_small_sum
        ):
            return hand_class
    return None


def _points(cards: Cards) -> int:
    return sum(card.points for card in cards)


def _bulls(cards: Cards, rules: Rules) -> list[tuple[int, Cards]]:
    """Every three that make a bull, with its size from 1 to 10."""
    points = [card.points for card in cards]
    wild = [rules.wild_jokers and card.is_joker for card in cards]
    return [
        (
            TEN if wild[d] or wild[e] else (points[d] + points[e]) % TEN or TEN,
            (cards[a], cards[b], cards[c]),
        )
        for (a, b, c), (d, e) in _SPLITS
        if wild[a] or wild[b] or wild[c] or (points[a] + points[b] + points[c]) % TEN == 0
    ]


@lru_cache(maxsize=4096)  # Every update asks again for each player's hint.
def best(cards: Cards, rules: Rules) -> tuple[HandClass, Cards]:
    """The best class, and the three cards to pick for it (none if picking cannot matter)."""
    if hand_class := special(cards, rules):
        return hand_class, ()
    size, three = max(_bulls(cards, rules), key=lambda bull: bull[0], default=(0, ()))
    return PLAIN[size], three


def arranged(cards: Cards, picked: Cards, rules: Rules) -> HandClass:
    """The class of these cards with that pick. An empty pick declares no bull."""
    sizes = (size for size, three in _bulls(cards, rules) if set(three) == set(picked))
    return special(cards, rules) or PLAIN[next(sizes, 0)]


def before_high_card(cards: Cards, hand_class: HandClass, rules: Rules) -> int:
    """What two hands of this class compare before their highest card; 0 if nothing."""
    if hand_class in (HandClass.BOMB, HandClass.FULL_HOUSE):
        return commonest_rank(cards)
    if hand_class is HandClass.FIVE_SMALL:
        match rules.five_small_compare:
            case FiveSmallCompare.HIGHER_SUM:
                return _points(cards)
            case FiveSmallCompare.LOWER_SUM:
                return -_points(cards)
    return 0


def strength(cards: Cards, hand_class: HandClass, rules: Rules) -> tuple[int, ...]:
    """A key by which the better hand is the greater. No two hands share one."""
    return (
        rules.classes.index(hand_class),
        before_high_card(cards, hand_class, rules),
        *sorted((card.order for card in cards), reverse=True),
    )
