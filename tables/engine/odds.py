"""Exact odds, and what a hand can cost."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod

from .cards import FULL_DECK, JOKERS, Cards
from .classes import HandClass
from .hands import best
from .rules import FOUR, HANDS_IN_DECK, TOP_BID, BankerMode, Rules


def odds_key(rules: Rules) -> str:
    """Equal for rules that give every class the same chance."""
    return f"{rules.deck} {rules.wild_jokers:d} {rules.five_small_sum} {' '.join(rules.specials)}"


def class_counts(rules: Rules) -> dict[HandClass, int]:
    """How many five-card hands are best played as each class, low to high."""
    return counts_for_key(odds_key(rules))


def examples(rules: Rules) -> dict[HandClass, Cards]:
    """A typical hand of each class that can occur."""
    return _survey(odds_key(rules))[1]


def counts_for_key(key: str) -> dict[HandClass, int]:
    return _survey(key)[0]


@lru_cache(maxsize=128)
def _survey(key: str) -> tuple[dict[HandClass, int], dict[HandClass, Cards]]:
    deck, wild, five_small_sum, *specials = key.split()
    rules = replace(
        FOUR,
        wild_jokers=wild == "1",
        five_small_sum=int(five_small_sum),
        specials=tuple(map(HandClass, specials)),
    )
    counts = dict.fromkeys(rules.classes, 0)
    commonest: dict[HandClass, tuple[int, Cards]] = {}
    for cards, ways in _patterns(int(deck)):
        hand_class = best(cards, rules)[0]
        counts[hand_class] += ways
        if ways >= commonest.get(hand_class, (0,))[0]:
            commonest[hand_class] = ways, cards
    return counts, {hand_class: cards for hand_class, (_, cards) in commonest.items()}


def _patterns(deck: int) -> Iterator[tuple[Cards, int]]:
    """One hand for each pattern of ranks, and the number of hands that it stands for.

    Suits matter only to a flush, so five different ranks make two patterns.
    """
    for jokers in range(deck - 52 + 1):
        for ranks in combinations_with_replacement(range(13), 5 - jokers):
            ways = comb(deck - 52, jokers) * prod(comb(4, ranks.count(r)) for r in set(ranks))
            if len(set(ranks)) == 5:
                yield tuple(FULL_DECK[4 * rank + 3] for rank in ranks), 4
                ways -= 4
            if ways:
                mixed = (FULL_DECK[4 * rank + place % 4] for place, rank in enumerate(ranks))
                yield (*mixed, *JOKERS[:jokers]), ways


@dataclass(frozen=True)
class Exposure:
    """The most that one hand can cost at a full table, fee included."""

    worst_case: int
    quit_price: int


def player_exposure(rules: Rules) -> Exposure:
    return _exposure(rules, rules.spots)


def banker_exposure(rules: Rules) -> Exposure | None:
    if rules.banker is BankerMode.NONE:
        return None
    return _exposure(rules, min((rules.players - 1) * rules.spots, HANDS_IN_DECK - 1))


def _exposure(rules: Rules, spots: int) -> Exposure:
    bid = TOP_BID if rules.banker is BankerMode.BID else 1
    stake = rules.bet_steps[0 if rules.banker is BankerMode.NONE else -1]
    return Exposure(
        worst_case=stake * spots * rules.top_multiplier * bid + rules.fee,
        quit_price=rules.quit_penalty(spots, bid) + rules.fee,
    )
