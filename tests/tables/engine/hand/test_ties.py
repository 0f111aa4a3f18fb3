import json
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tables.actions.rows import task_facts
from tables.engine import export, values
from tables.engine.cards.judging import best
from tables.engine.hand import push
from tables.engine.hand.moves import Bet, Show
from tables.engine.hand.play import shown
from tables.engine.hand.settle import settled
from tables.engine.hand.state import Spot
from tables.engine.rules import rules_file
from tables.engine.rules.house import BID, CLASSIC, HOME, BankerMode, Chips, Ties
from tables.engine.verify import Wrong, verify
from tables.models import Hand
from tests.support import plain_reading
from tests.support.engine import (
    BULL_9,
    BULL_9_LOW,
    FIXED,
    by_default,
    five_cards,
    house_rules,
    new_hand,
    take,
)
from tests.support.world import assert_clean_audit, play_hand, table_of

BOMBS = "2S 2H 2C 2D KS", "9S 9H 9C 9D AS"


@pytest.mark.parametrize(("dealt", "pays"), [((BULL_9_LOW, BULL_9), 2), (BOMBS, 6)])
@pytest.mark.parametrize(("ties", "sign"), [("highest_card", 1), ("banker", -1), ("nobody", 0)])
def test_the_better_cards_of_the_bankers_class_win_lose_or_tie(rig, dealt, pays, ties, sign):
    rig(*dealt)
    hand = by_default(new_hand(replace(CLASSIC, ties=Ties(ties)), 500, 500))
    assert (hand.net(0), hand.net(1)) == (-sign * 10 * pays, sign * 10 * pays)


def test_a_tie_pays_the_fee_is_no_win_and_earns_no_push(rig):
    rig(BULL_9_LOW, BULL_9)
    rules = replace(HOME, bet_steps=(10, 20), push=10, ties=Ties.NOBODY)
    hand = by_default(take(new_hand(rules, 500, 500), (1, Bet((20,)))))
    assert [player.fee for player in hand.players] == [1, 1]
    assert [task_facts.played(hand, player).won_with for player in hand.players] == [set(), set()]
    assert push.after(hand, 101, 1, rules) is None
    won = settled(values.replace(hand, rules=replace(rules, ties=Ties.HIGHEST_CARD)))
    assert push.after(won, 101, 1, rules) == 60


@given(house_rules(chips=[Chips.SCORE]), st.data())
def test_every_showdown_agrees_with_a_plain_reading_of_the_rules(rules, data):
    assume(rules.banker is not BankerMode.NONE)
    held = data.draw(five_cards(rules)), data.draw(five_cards(rules))
    assume(not set(held[0]) & set(held[1]))
    picks = [(cards, best(cards, rules)[1]) for cards in held]
    hand = values.replace(new_hand(rules, 0, 0), banker=0)
    for player, (cards, three) in zip(hand.players, picks, strict=True):
        spot = shown(Spot(player.seat, cards), Show(three), rules)
        hand = hand.with_player(values.replace(player, spots=(spot,)))
    written = rules_file.to_dict(rules)
    assert settled(hand).net(1) == plain_reading.net_of_one_chip(picks[1], picks[0], written)


@pytest.mark.parametrize("ties", [Ties.BANKER, Ties.NOBODY])
def test_an_export_verifies_only_under_the_rule_that_it_was_played_by(rig, ties):
    rig(BULL_9_LOW, BULL_9)
    hand = by_default(new_hand(replace(FIXED, ties=ties), 500, 500))
    record = json.loads(json.dumps({"id": 1, **export.exported(hand)}))
    verify(record)
    assert record["rules"].pop("ties") == ties
    with pytest.raises(Wrong, match="net"):
        verify(record)


def test_a_rules_file_that_leaves_ties_out_means_the_highest_card():
    assert rules_file.from_dict({"preset": "bid"}).ties is Ties.HIGHEST_CARD
    assert rules_file.from_dict({"preset": "bid", "Ties": " Banker"}) == replace(
        BID, ties=Ties.BANKER
    )


def test_a_tie_in_a_room_moves_only_the_fees(world, rig):
    rig(BULL_9_LOW, BULL_9)
    play_hand(room := world.room(world.ann, world.bob, rules=replace(FIXED, ties=Ties.NOBODY)))
    assert [seat.stack for seat in table_of(room).seats] == [999, 999]
    assert [payment.is_tie for payment in Hand.objects.get().played.payments] == [True]
    assert_clean_audit()
