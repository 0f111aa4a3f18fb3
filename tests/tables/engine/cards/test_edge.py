import random
from collections import Counter
from dataclasses import replace
from itertools import combinations
from statistics import fmean

import pytest

from tables.engine.cards import decks
from tables.engine.cards.card import FULL_DECK
from tables.engine.cards.classes import ALL_SPECIALS, HandClass
from tables.engine.cards.edge import census
from tables.engine.cards.edge.worth import _worth, worth
from tables.engine.cards.judging import best, strength
from tables.engine.rules.house import (
    BID,
    CLASSIC,
    FOUR,
    HOME,
    NGAU,
    FiveSmallCompare,
    ThreeSix,
    Ties,
)
from tables.engine.rules.rules_file import to_dict
from tests.support import plain_reading
from tests.support.engine import cards


@pytest.mark.parametrize(
    ("rules", "seen", "edge", "win"),
    [
        (BID, "TC 2D JH 9C", -0.4966, 0.3265),
        (BID, "KS QS JH TD", 1.3817, 0.7507),
        (BID, "2H 3H 4H 5H", 1.8544, 0.7091),
        (BID, "AD AC 2H 2S", 1.4350, 0.4170),
        (HOME, "KS QH 5D 5C", 1.0728, 0.7610),
    ],
)
def test_the_edge_of_four_cards_is_right_to_four_places(rules, seen, edge, win):
    value = worth(cards(seen), rules)
    assert (round(value.edge, 4), round(value.win, 4), value.is_exact) == (edge, win, True)
    unseen = [card for card in FULL_DECK[:52] if card not in cards(seen)]
    assert value.outs == Counter(best((*cards(seen), card), rules)[0] for card in unseen)


EVERYTHING = replace(FOUR, wild_jokers=True, triples=True, specials=ALL_SPECIALS)
SMALL_DECKS = [
    (BID, "AD AH AS 2D 2H 2C 2S 3D 3H 4D 4H 5D 5H 6D 6H"),
    (CLASSIC, "AD AC AH AS 2D 2C 2H 2S 3D 3S TD TS JD JS QH"),
    (
        replace(CLASSIC, five_small_compare=FiveSmallCompare.LOWER_SUM),
        "A A A A 2D 2C 2H 2S 3D 3C 3H 4D",
    ),
    (NGAU, "AD AH AS 3D 3S 4C 4H 6D 6S 7H JD KD KC KH KS"),
    (EVERYTHING, "AD AS 2D 2S 3D 3S 7D 7C 7S QS KD KS BJ RJ"),
    (
        replace(EVERYTHING, three_six=ThreeSix.SWAPPED, specials=ALL_SPECIALS[::-1]),
        "AD AC AS 3D 3C 3S 4D 4S 5D 5S 6D 6S KD KS",
    ),
]


@pytest.fixture
def small_deck(monkeypatch):
    def install(text):
        deck = tuple(sorted(cards(text), key=lambda card: card.order))
        monkeypatch.setitem(decks.DECKS, len(deck), deck)
        return deck

    yield install
    census._census.cache_clear()
    _worth.cache_clear()


@pytest.mark.parametrize(("rules", "text"), SMALL_DECKS)
def test_on_a_small_deck_it_agrees_with_playing_out_every_deal(small_deck, rules, text):
    deck = small_deck(text)
    rules = replace(rules, deck=len(deck))
    scored = {}
    for five in combinations(deck, 5):
        hand_class, three = best(five, rules)
        scored[five] = strength(five, hand_class, rules, three), rules.multiplier(hand_class)

    def nets(seen):
        for mine in (five for five in scored if set(seen) <= set(five)):
            for other in combinations([card for card in deck if card not in mine], 5):
                yield scored[mine][1] if scored[mine] > scored[other] else -scored[other][1]

    dice = random.Random(1)
    flushes = [five for five in scored if len({card.suit for card in five}) == 1]
    for seen in *flushes[:3], *(tuple(dice.sample(deck, size)) for size in [4, 5] * 20):
        results, value = list(nets(seen)), worth(seen, rules)
        assert value.edge == pytest.approx(fmean(results), abs=1e-12), seen
        assert value.win == pytest.approx(fmean(net > 0 for net in results), abs=1e-12), seen


@pytest.mark.parametrize("ties", [Ties.BANKER, Ties.NOBODY])
def test_each_side_has_the_edge_that_the_rule_for_ties_gives_it(small_deck, ties):
    deck = small_deck("AD AH AS 2D 2H 2C 2S 3H 4H 5H 6H KD")
    rules = replace(BID, deck=len(deck), ties=ties)
    written = to_dict(rules)
    for seen in map(cards, ("AH 2H 3H 4H", "AD AS 2D KD", "2D 2C 2S 6H", "KD 4H 6H AS 2C")):
        meetings = [
            [(five, best(five, rules)[1]) for five in (mine, other)]
            for mine in combinations(deck, 5)
            if set(seen) <= set(mine)
            for other in combinations([card for card in deck if card not in mine], 5)
        ]
        betting = [plain_reading.net_of_one_chip(a, b, written) for a, b in meetings]
        banking = [-plain_reading.net_of_one_chip(b, a, written) for a, b in meetings]
        for as_banker, nets in (False, betting), (True, banking):
            value = worth(seen, rules, as_banker=as_banker)
            assert (value.edge, value.win, value.tie) == pytest.approx(
                (fmean(nets), fmean(net > 0 for net in nets), nets.count(0) / len(nets))
            ), seen


@pytest.mark.parametrize("seen", ["KS QS JS", "AD 2C 7H", "5D 5C 5H"])
def test_three_cards_get_a_close_estimate_that_says_so(seen):
    seen = cards(seen)
    fourths = [worth((*seen, card), BID) for card in FULL_DECK[:52] if card not in seen]
    value = worth(seen, BID)
    assert not value.is_exact
    assert value.edge == pytest.approx(fmean(each.edge for each in fourths), abs=0.01)
    assert value.outs[HandClass.BULL_BULL] * 2 == sum(
        each.outs.get(HandClass.BULL_BULL, 0) for each in fourths
    )
