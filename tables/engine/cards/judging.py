"""Naming five cards, and comparing two hands."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple

from tables.engine.rules.house import FiveSmallCompare, Rules, Ties

from . import counting
from .card import TEN, Card, Cards
from .classes import BULL_SPECIALS, PLAIN, SPECIALS, HandClass, commonest_rank

_SPLITS = [
    (three, tuple(i for i in range(5) if i not in three)) for three in combinations(range(5), 3)
]
Values = tuple[int, ...]
_Split = tuple[Values, Values]
"""The places of the three cards, and of the two."""


class Bull(NamedTuple):
    """One way to pick three cards, with what each of the five then counts as."""

    hand_class: HandClass
    three: Cards
    two: Cards
    values: Values


def special(cards: Cards, rules: Rules) -> HandClass | None:
    """The highest special hand in play that these cards fit with no picking."""
    for hand_class in reversed(rules.specials):
        fits = SPECIALS.get(hand_class)
        if (
            fits
            and fits(cards)
            and (hand_class is not HandClass.FIVE_SMALL or _points(cards) <= rules.five_small_sum)
        ):
            return hand_class
    return None


def _points(cards: Cards) -> int:
    return sum(card.points for card in cards)


@cache
def _to_a_ten(*options: Values) -> Values | None:
    return next((values for values in product(*options) if sum(values) % TEN == 0), None)


@cache
def _greatest(*options: Values) -> tuple[HandClass, Values]:
    values = max(product(*options), key=lambda values: sum(values) % TEN or TEN)
    return PLAIN[sum(values) % TEN or TEN], values


@lru_cache(maxsize=4096)  # Most hands that the odds go through have another's points.
def _tens(*options: Values) -> dict[_Split, Values]:
    return {
        ((a, b, c), two): values
        for (a, b, c), two in _SPLITS
        if (values := _to_a_ten(options[a], options[b], options[c]))
    }


def bulls(cards: Cards, rules: Rules) -> Iterator[Bull]:
    options = tuple(map(counting.values(rules).__getitem__, cards))
    found = _tens(*options)
    if rules.triples:
        found = found | {
            (three, two): (cards[three[0]].points,) * 3
            for three, two in _SPLITS
            if counting.is_triple(*(cards[i] for i in three))
        }
    for ((a, b, c), (d, e)), counted in found.items():
        hand_class, rest = _greatest(options[d], options[e])
        two = cards[d], cards[e]
        for each in rules.specials:
            if each in BULL_SPECIALS and BULL_SPECIALS[each](two):
                hand_class, rest = each, (two[0].points, two[1].points)
        yield Bull(hand_class, (cards[a], cards[b], cards[c]), two, counted + rest)


def _worth(bull: Bull, rules: Rules) -> tuple[int, int]:
    is_pair = bull.hand_class is HandClass.PAIR
    return rules.classes.index(bull.hand_class), bull.two[0].rank if is_pair else 0


def _higher(bull: Bull | None, cards: Cards, rules: Rules) -> tuple[HandClass, Cards]:
    unpicked = special(cards, rules) or HandClass.NO_BULL
    if bull and rules.classes.index(bull.hand_class) > rules.classes.index(unpicked):
        return bull.hand_class, bull.three
    return unpicked, ()


@lru_cache(maxsize=4096)  # Every update asks again for each player's hint.
def best(cards: Cards, rules: Rules) -> tuple[HandClass, Cards]:
    """The best class, and the three cards to pick for it (none if picking cannot matter)."""
    bull = max(bulls(cards, rules), key=lambda bull: _worth(bull, rules), default=None)
    return _higher(bull, cards, rules)


def _picked(cards: Cards, picked: Cards, rules: Rules) -> Bull | None:
    return next((bull for bull in bulls(cards, rules) if set(bull.three) == set(picked)), None)


def arranged(cards: Cards, picked: Cards, rules: Rules) -> HandClass:
    """The class of these cards with that pick. An empty pick declares no bull."""
    return _higher(_picked(cards, picked, rules), cards, rules)[0]


@lru_cache(maxsize=1024)
def counted_as(cards: Cards, picked: Cards, rules: Rules) -> tuple[tuple[Card, int], ...]:
    """The cards that count as something other than their points, with that pick."""
    bull = _picked(cards, picked, rules)
    if bull is None or not _higher(bull, cards, rules)[1]:
        return ()
    counted = zip(bull.three + bull.two, bull.values, strict=True)
    return tuple((card, value) for card, value in counted if value != card.points)


def before_high_card(cards: Cards, hand_class: HandClass, rules: Rules, picked: Cards = ()) -> int:
    """What two hands of this class compare before their highest card; 0 if nothing."""
    if hand_class in (HandClass.BOMB, HandClass.FULL_HOUSE):
        return commonest_rank(cards)
    if hand_class is HandClass.PAIR:
        three = picked or best(cards, rules)[1]
        return next(card.rank for card in cards if card not in three)
    if hand_class is HandClass.FIVE_SMALL:
        match rules.five_small_compare:
            case FiveSmallCompare.HIGHER_SUM:
                return _points(cards)
            case FiveSmallCompare.LOWER_SUM:
                return -_points(cards)
    return 0


def strength(
    cards: Cards, hand_class: HandClass, rules: Rules, picked: Cards = ()
) -> tuple[int, ...]:
    """A key by which the better hand is the greater. No two hands share one."""
    return (
        rules.classes.index(hand_class),
        before_high_card(cards, hand_class, rules, picked),
        *sorted((card.order for card in cards), reverse=True),
    )


def showdown_strength(
    cards: Cards, hand_class: HandClass, rules: Rules, picked: Cards = ()
) -> tuple[int, ...]:
    """As much of `strength` as counts against the banker. Two hands that share one are a tie."""
    whole = strength(cards, hand_class, rules, picked)
    return whole if rules.ties is Ties.HIGHEST_CARD else whole[:1]
