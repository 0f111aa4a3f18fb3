from dataclasses import replace

import pytest

from tables.engine import views
from tables.engine.errors import Illegal
from tables.engine.hand import bankers
from tables.engine.hand.moves import Bid, Call
from tables.engine.hand.state import Phase
from tables.engine.rules.house import BID, CLASSIC, FOUR, HOME, NGAU, BankerMode
from tests.support.engine import (
    BULL_5,
    BULL_9,
    BULL_9_LOW,
    BULL_BULL,
    NO_BULL,
    all_ready,
    by_default,
    in_person,
    new_hand,
    seated_table,
    take,
)


@pytest.mark.parametrize("mode", BankerMode)
def test_ten_play_in_every_banker_mode_and_a_rotating_bank_reaches_them_all(mode):
    table, bankers = seated_table(replace(NGAU, banker=mode), 10), set()
    for _ in range(10):
        table = in_person(all_ready(table))
        assert len({card for p in table.hand.players for card in p.spots[0].cards}) == 50
        bankers.add(table.hand.banker)
    assert mode is not BankerMode.ROTATE or len(bankers) == 10


def test_whoever_calls_is_the_banker_and_a_pass_asks_the_next():
    hand = take(new_hand(FOUR, 500, 500, 500, due=1), (1, Call(False)), (2, Call(True)))
    assert (hand.banker, hand.phase, hand.waiting_for()) == (2, Phase.BET, [0, 1])
    assert bankers.due_next(by_default(hand)) == 3


def test_if_all_pass_the_one_asked_first_banks():
    assert by_default(new_hand(FOUR, 500, 500, 500, due=2), until=Phase.BET).banker == 2


def test_where_the_one_who_should_bank_is_absent_the_next_does():
    assert new_hand(HOME, 500, 500, 500, due=4).banker == 0


@pytest.mark.parametrize(
    ("mode", "hands", "due"),
    [
        (BankerMode.ROTATE, [BULL_5, NO_BULL, BULL_9], 1),
        (BankerMode.FIXED, [NO_BULL, BULL_BULL, BULL_9], 0),
        (BankerMode.PASS_ON, [BULL_5, BULL_9_LOW, BULL_9], 2),
        (BankerMode.PASS_ON, [BULL_9, BULL_9_LOW, NO_BULL], 0),
        (BankerMode.PASS_ON, [NO_BULL, BULL_5, BULL_BULL], 1),
        (BankerMode.PASS_ON, [BULL_5, NO_BULL, BULL_BULL], 0),
        (BankerMode.BULL_BULL_TAKES, [BULL_5, BULL_9, BULL_BULL], 2),
        (BankerMode.BULL_BULL_TAKES, [BULL_5, "7S 7H 7C 7D AS", BULL_BULL], 1),
        (BankerMode.BULL_BULL_TAKES, [NO_BULL, BULL_9, BULL_5], 0),
    ],
)
def test_the_bank_moves_by_the_mode(rig, mode, hands, due):
    rig(*hands)
    assert (
        bankers.due_next(by_default(new_hand(replace(CLASSIC, banker=mode), 500, 500, 500))) == due
    )


def test_the_highest_bid_banks_and_multiplies_every_payment(rig):
    rig(BULL_9, BULL_5)
    hand = by_default(take(new_hand(BID, 5000, 5000), (0, Bid(1)), (1, Bid(3))))
    assert (hand.banker, hand.dealt_from, hand.net(0)) == (1, 0, 10 * 6 * 3)


@pytest.mark.parametrize(("banker", "turns"), [(0, [2, 0, 1]), (1, [1, 2, 0]), (2, [0, 1, 2])])
def test_a_banker_who_was_chosen_after_the_deal_is_turned_up_last(banker, turns):
    hand = by_default(take(new_hand(BID, 500, 500, 500), (banker, Bid(1))))
    assert [views.revealed(hand, player)[0].reveal_order for player in hand.players] == turns


def test_tied_bids_are_drawn_and_all_passing_counts_as_one():
    tied = [
        take(new_hand(BID, 500, 500, 500, seed=f"{n:064x}"), (0, Bid(2)), (1, Bid(1)), (2, Bid(2)))
        for n in range(20)
    ]
    assert {hand.banker for hand in tied} == {0, 2}
    assert by_default(new_hand(BID, 500, 500), until=Phase.BET).bid == 1


@pytest.mark.parametrize("amount", [5, -1])
def test_a_bid_out_of_range_is_refused(amount):
    with pytest.raises(Illegal, match="from 0 to 4"):
        take(new_hand(BID, 500, 500), (0, Bid(amount)))
