from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine.cards.judging import arranged, best, counted_as
from tables.engine.hand.state import Spot
from tables.engine.rules import rules_file
from tables.engine.rules.house import HOME, NGAU
from tests.support import plain_reading
from tests.support.engine import cards, five_cards, house_rules, key


@pytest.mark.parametrize(
    ("rules", "hand", "expected"),
    [
        (NGAU, "3D 3C 4H KS 9S", "bull_9"),
        (NGAU, "6D 6C 4H KS 3S", "pair"),
        (NGAU, "2D 8C KH AS QD", "tonku"),
        (NGAU, "2D 8C KH AH QD", "bull_1"),
        (replace(HOME, triples=True), "7D 7C 7H 4S 5S", "bull_9"),
        (HOME, "7D 7C 7H 4S 5S", "no_bull"),
        (replace(NGAU, deck=54), "2D 8C KH RJ BJ", "bull_bull"),
    ],
)
def test_the_worked_cases(rules, hand, expected):
    assert best(cards(hand), rules)[0] == expected


def test_a_hand_says_which_card_counted_as_what():
    hand = cards("6D 6C 4H KS 3S")
    assert counted_as(hand, best(hand, NGAU)[1], NGAU) == (("3S", 6),)


def test_pairs_compare_the_pair_that_was_picked():
    assert key(cards("5D 5C KH 2S 2D"), NGAU) > key(cards("4H 6S TD AC AD"), NGAU)
    hand, rules = cards("KS KH QS QH TD"), replace(NGAU, specials=NGAU.specials[:1])
    kings, queens = (
        Spot(0, hand, three, rules.specials[0]) for three in (hand[2:], (*hand[:2], hand[4]))
    )
    assert best(hand, rules) == ("pair", kings.picked)
    assert kings.strength(rules) > queens.strength(rules)


@settings(max_examples=600)
@given(house_rules(), st.data())
@pytest.mark.slow
def test_every_class_agrees_with_a_plain_reading_of_the_rules(rules, data):
    hand, written = data.draw(five_cards(rules)), rules_file.to_dict(rules)
    assert best(hand, rules)[0] == plain_reading.best_class(hand, written)
    for three in combinations(hand, 3):
        assert arranged(hand, three, rules) == plain_reading.class_of(hand, [three], written)
