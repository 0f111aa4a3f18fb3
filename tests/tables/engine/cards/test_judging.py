from dataclasses import replace
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine.cards.classes import HandClass
from tables.engine.cards.judging import arranged, best
from tables.engine.rules.house import BID, CLASSIC, FOUR, HOME, FiveSmallCompare
from tests.support.engine import WILD, cards, five_cards, house_rules, key


@pytest.mark.parametrize(
    ("rules", "expected", "hands"),
    [
        (CLASSIC, "bull_7", "3 4 T J Q; 5 6 7 9 J"),
        (CLASSIC, "bull_bull", "9 A J Q K; 5 7 8 T K; 5 6 9 T J; 2 3 4 5 6"),
        (CLASSIC, "no_bull", "5 6 8 K Q; 8 2 9 A 5; 5 6 8 T J; A A A 2 5"),
        (CLASSIC, "four_flowers", "T J J Q K"),
        (CLASSIC, "five_flowers", "Q J J Q K"),
        (CLASSIC, "bomb", "A A A A 2"),
        (CLASSIC, "five_small", "A A 2 2 4; A A 2 2 3"),
        (FOUR, "no_bull", "A A 2 2 4; A A A 2 5; RJ BJ A 2 4"),
        (FOUR, "five_small", "A A 2 2 3"),
        (FOUR, "five_flowers", "RJ K Q J J"),
        (FOUR, "bull_3", "KS QS JS TS 3S; KD QD JD TD 3D"),
        (BID, "straight", "A 2 3 4 5; 9 T J Q K"),
        (BID, "bull_1", "T J Q K A"),
        (BID, "straight_flush", "5H 6H 7H 8H 9H"),
        (BID, "flush", "2H 6H 7H 8H KH"),
        (BID, "full_house", "K K K Q Q"),
        (WILD, "bull_bull", "RJ BJ A 2 4; RJ 3 7 2 4"),
        (replace(BID, deck=54, wild_jokers=True), "bull_bull", "RJ 9S 9H 9C AD"),
    ],
)
def test_hands_are_named_by_the_rules(rules, expected, hands):
    assert {best(cards(hand), rules)[0] for hand in hands.split(";")} == {expected}


@pytest.mark.parametrize(
    ("rules", "winner", "loser"),
    [
        (CLASSIC, "9 9 9 9 A", "2 2 2 2 K"),
        (FOUR, "KS QS JS TS 3S", "KD QD JD TD 3D"),
        (FOUR, "RJ 2 8 4 3", "BJ 2 8 4 3"),
        (FOUR, "BJ 2 8 4 3", "KS 2 8 4 3"),
        (BID, "4 4 4 5 5", "3 3 3 K K"),
        (CLASSIC, "AS AH 2C 3C 3D", "AC AD 2S AH 4S"),
        (
            replace(CLASSIC, five_small_compare=FiveSmallCompare.HIGHEST_CARD),
            "AC AD 2S AH 4S",
            "AS AH 2C 3C 3D",
        ),
        (
            replace(CLASSIC, five_small_compare=FiveSmallCompare.LOWER_SUM),
            "AS AH AC 2C 2D",
            "AS AH 2C 3C 3D",
        ),
    ],
)
def test_hands_of_one_class_compare_by_the_rules(rules, winner, loser):
    assert best(cards(winner), rules)[0] is best(cards(loser), rules)[0]
    assert key(cards(winner), rules) > key(cards(loser), rules)


def test_a_hand_takes_the_highest_special_in_the_houses_order():
    turned = replace(CLASSIC, specials=(HandClass.BOMB, HandClass.FIVE_SMALL))
    assert best(cards("A A A A 2"), turned)[0] == "five_small"


def test_a_bomb_with_no_bull_is_a_bomb_whatever_is_picked():
    hand = cards("2 2 2 2 K")
    assert best(hand, HOME)[0] == "no_bull"
    assert {arranged(hand, three, CLASSIC) for three in [(), *combinations(hand, 3)]} == {"bomb"}


def test_three_cards_that_make_no_bull_score_none_even_if_others_would():
    hand = cards("4 6 K 3 4")
    assert arranged(hand, hand[:3], FOUR) == "bull_7"
    assert arranged(hand, hand[1:4], FOUR) == "no_bull"


@settings(max_examples=300)
@given(house_rules(), st.data())
@pytest.mark.slow
def test_the_ranking_is_a_strict_total_order_whatever_the_order_of_the_cards(rules, data):
    a, b, c = (data.draw(five_cards(rules)) for _ in range(3))
    assert key(tuple(data.draw(st.permutations(a))), rules) == key(a, rules)
    assert (key(a, rules) == key(b, rules)) == (set(a) == set(b))
    low, middle, high = sorted([a, b, c], key=lambda hand: key(hand, rules))
    ranks = [rules.classes.index(best(hand, rules)[0]) for hand in (low, middle, high)]
    assert ranks == sorted(ranks)


@settings(max_examples=300)
@given(house_rules(), st.data())
def test_the_hint_is_the_best_arrangement(rules, data):
    hand = data.draw(five_cards(rules))
    hand_class, hint = best(hand, rules)
    every_way = [arranged(hand, three, rules) for three in [(), *combinations(hand, 3)]]
    assert arranged(hand, hint, rules) is hand_class is max(every_way, key=rules.classes.index)


@given(five_cards(WILD))
def test_wild_jokers_give_the_best_bull_of_any_values_that_they_could_take(hand):
    values = [range(1, 11) if card.is_joker else [card.points] for card in hand]
    sizes = [
        sum(points) % 10 or 10
        for points in product(*values)
        if any(sum(three) % 10 == 0 for three in combinations(points, 3))
    ]
    plain = replace(WILD, specials=())
    assert plain.classes.index(best(hand, plain)[0]) == max(sizes, default=0)
