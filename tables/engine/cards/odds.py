"""Exact odds, and what a hand can cost."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import Any, NamedTuple

from tables.engine.rules.house import FOUR, BankerMode, Rules, ThreeSix

from .card import SUITS, Card, Cards
from .classes import NAMED_CARDS, HandClass
from .decks import DECKS
from .judging import best

_MARKS: dict[str, tuple[str, Any]] = {
    "+t": ("triples", True),
    "+e": ("three_six", ThreeSix.EITHER),
    "+s": ("three_six", ThreeSix.SWAPPED),
}


def odds_key(rules: Rules) -> str:
    """A key that is equal for rules that give every class the same chance.

    Statistics are stored under it, so it can only be added to. With a class it must fit in 128.
    """
    marks = [mark for mark, (name, value) in _MARKS.items() if getattr(rules, name) == value]
    words = " ".join((*rules.specials, *marks))
    return f"{rules.deck} {rules.wild_jokers:d} {rules.five_small_sum} {words}"


def class_counts(rules: Rules) -> dict[HandClass, int]:
    """How many five-card hands are best played as each class, low to high."""
    return counts_for_key(odds_key(rules))


def counts_for_key(key: str) -> dict[HandClass, int]:
    return survey(key).counts


def rules_for_key(key: str) -> Rules:
    """Some rules that have this key."""
    deck, wild, five_small_sum, *words = key.split()
    return replace(
        FOUR,
        deck=int(deck),
        wild_jokers=wild == "1",
        five_small_sum=int(five_small_sum),
        specials=tuple(HandClass(word) for word in words if word not in _MARKS),
        **dict(_MARKS[word] for word in words if word in _MARKS),
    )


class Survey(NamedTuple):
    counts: dict[HandClass, int]
    examples: dict[HandClass, Cards]
    """A typical hand of each class that can occur."""


@lru_cache(maxsize=128)
def survey(key: str) -> Survey:
    rules = rules_for_key(key)
    named = [card for special, card in NAMED_CARDS.items() if special in rules.specials]
    counts = dict.fromkeys(rules.classes, 0)
    commonest: dict[HandClass, tuple[int, Cards]] = {}
    for cards, ways in _patterns(DECKS[rules.deck], *named):
        hand_class = best(cards, rules)[0]
        counts[hand_class] += ways
        if ways >= commonest.get(hand_class, (0,))[0]:
            commonest[hand_class] = ways, cards
    return Survey(counts, {hand_class: cards for hand_class, (_, cards) in commonest.items()})


def _patterns(deck: Cards, named: Card | None = None) -> Iterator[tuple[Cards, int]]:
    """One hand for each pattern that the classes can tell apart, and how many it stands for.

    A pattern is the ranks, whether they are of one suit, and whether the named card is among them.
    """
    jokers = tuple(card for card in deck if card.is_joker)
    last = SUITS.index(named[1]) if named else 3
    # Each rank's four cards, turned so that the named card's suit is the last.
    by_rank = [
        [deck[at + (last + 1 + n) % 4] for n in range(4)] for at in range(0, len(deck) - 3, 4)
    ]
    for count in range(len(jokers) + 1):
        for ranks in combinations_with_replacement(range(len(by_rank)), 5 - count):
            ways = comb(len(jokers), count) * prod(comb(4, ranks.count(r)) for r in set(ranks))
            if len(set(ranks)) == 5:
                for suit, flushes in ((0, 3), (3, 1)) if named else ((3, 4),):
                    yield tuple(by_rank[rank][suit] for rank in ranks), flushes
            if ways:
                for turn, number in _mixed(ranks, ways, named):
                    mixed = [by_rank[rank][(n + turn) % 4] for n, rank in enumerate(ranks)]
                    yield (*mixed, *jokers[:count]), number


def _mixed(ranks: tuple[int, ...], ways: int, named: Card | None) -> list[tuple[int, int]]:
    """For the hands of those ranks that are no flush: which suit to start on, and how many."""
    flushes = int(len(set(ranks)) == 5)
    if not named or not (held := ranks.count(named.rank - 1)):
        return [(0, ways - 4 * flushes)]
    first, with_it = ranks.index(named.rank - 1), ways * held // 4
    turns = (3 - first, with_it - flushes), (-first, ways - with_it - 3 * flushes)
    return [(turn, count) for turn, count in turns if count]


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
    return _exposure(rules, min((rules.players - 1) * rules.spots, rules.hands_in_deck - 1))


def _exposure(rules: Rules, spots: int) -> Exposure:
    bid = rules.top_bid if rules.banker is BankerMode.BID else 1
    stake = rules.bet_steps[0] if rules.banker is BankerMode.NONE else rules.largest_bet
    return Exposure(
        worst_case=stake * spots * rules.top_multiplier * bid + rules.match_fee,
        quit_price=rules.quit_penalty(spots, bid) + rules.match_fee,
    )
