import json
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from tables.engine.cards import odds
from tables.engine.cards.card import FULL_DECK
from tables.engine.cards.classes import ALL_SPECIALS
from tables.engine.cards.judging import best
from tables.engine.rules import rules_file
from tables.engine.rules.house import (
    BID,
    CLASSIC,
    FOUR,
    HOME,
    NGAU,
    PRESETS,
    ThreeSix,
)
from tables.models import Count
from tests.support import plain_reading
from tests.support.engine import WILD

COUNTED = PRESETS | {
    "four_wild": WILD,
    "ngau_triples": replace(PRESETS["ngau"], triples=True),
    "home_forty": replace(HOME, deck=40),
}


@pytest.mark.parametrize("name", COUNTED)
def test_class_counts_equal_those_from_full_enumeration(name):
    expected = json.loads(Path(__file__).with_name("hand_counts.json").read_text())
    assert odds.class_counts(COUNTED[name]) == expected[name.replace("party", "bid")]


def test_worst_cases_and_quit_prices_are_for_a_full_table():
    assert odds.player_exposure(FOUR) == odds.Exposure(501, 501)
    assert odds.banker_exposure(FOUR) == odds.Exposure(1501, 1501)
    assert odds.banker_exposure(CLASSIC).worst_case == 9 * 100 * 6 + 1
    assert odds.player_exposure(BID).worst_case == 100 * 10 * 4 + 1


@pytest.mark.slow
def test_the_odds_patterns_count_every_hand_of_a_small_deck_as_the_plain_reading_does():
    """With the ace of spades, flushes and jokers all in play, which no published count has."""
    rules = replace(NGAU, deck=54, specials=ALL_SPECIALS[::-1], three_six=ThreeSix.SWAPPED)
    ranks = {1, 3, 4, 10, 13}
    deck = [card for card in FULL_DECK if card.rank in ranks or card.is_joker]
    counted = Counter()
    for hand, ways in odds._patterns(FULL_DECK, FULL_DECK[3]):
        if set(hand) <= set(deck):
            counted[best(hand, rules)[0]] += ways
    written = rules_file.to_dict(rules)
    assert counted == Counter(plain_reading.best_class(h, written) for h in combinations(deck, 5))


def test_the_longest_key_fits_the_column_that_statistics_are_kept_under():
    rules = replace(NGAU, deck=54, specials=ALL_SPECIALS, three_six=ThreeSix.SWAPPED, triples=True)
    longest = f"{odds.odds_key(rules)}|{max(ALL_SPECIALS, key=len)}"
    assert len(longest) <= Count._meta.get_field("key").max_length
