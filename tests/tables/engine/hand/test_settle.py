from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine import codec
from tables.engine.hand import play
from tables.engine.hand.moves import Bet, Bid, Call, Quit, Show
from tables.engine.hand.stakes import allowed
from tables.engine.hand.state import Hand, Phase
from tables.engine.rules.house import BID, CLASSIC, FOUR, HOME, BankerMode, Chips
from tests.support.engine import (
    BULL_5,
    BULL_9,
    BULL_BULL,
    NO_BULL,
    by_default,
    house_rules,
    new_hand,
    take,
)


def test_with_no_banker_the_best_hand_collects_from_all(rig):
    rig(BULL_5, BULL_9, NO_BULL)
    hand = by_default(new_hand(replace(HOME, banker=BankerMode.NONE), 500, 500, 500))
    assert (hand.banker, [hand.net(seat) for seat in range(3)]) == (None, [-20, 40, -20])


def test_a_bet_of_five_winning_with_bull_bull_at_home_is_paid_fifteen(rig):
    rig(BULL_5, BULL_BULL)
    hand = take(
        new_hand(replace(HOME, bet_steps=(5,)), 500, 500),
        (1, Bet((5,))),
        (0, Show(())),
        (1, Show(())),
    )
    assert hand.net(1) == 15


def test_a_banker_who_runs_out_collects_first_and_then_pays_the_nearest(rig):
    rig(BULL_5, "KS QS JS 3S 5S", "KD QD JD AS AH", BULL_BULL)
    hand = new_hand(replace(CLASSIC, fee=0), 100, 500, 500, 500)
    hand = by_default(take(hand, (1, Bet((50,))), (2, Bet((20,))), (3, Bet((20,)))))
    assert [(p.seat, p.owed, p.paid) for p in hand.payments] == [
        (2, 20, 20),
        (1, 100, 100),
        (3, 60, 20),
    ]
    assert hand.net(0) == -100


@pytest.mark.parametrize(("quitter", "price"), [(0, 1501), (1, 501)])
def test_a_quit_in_four_costs_what_the_rules_say(quitter, price):
    hand = take(new_hand(FOUR, *[2000] * 4), (0, Call(True)), (quitter, Quit(10_000)))
    assert hand.phase is Phase.VOID
    assert [p.fee + p.penalty for p in hand.players] == [
        price * (seat == quitter) for seat in range(4)
    ]


def test_a_quit_is_free_until_the_hand_is_binding_and_then_counts_spots_and_bids():
    assert new_hand(FOUR, 500, 500).quit_price(0) == (0, 0)
    assert new_hand(BID, 500, 500).quit_price(0) == (1, 1000)
    assert take(new_hand(BID, 500, 500), (0, Bid(3)), (1, Bid(0))).quit_price(1) == (1, 3000)
    hand = take(new_hand(replace(CLASSIC, quit_factor=2), 900, 900, 900), (1, Bet((10, 10))))
    assert [hand.quit_price(seat)[1] for seat in range(3)] == [600, 400, 200]


@settings(max_examples=300)
@given(house_rules(chips=[Chips.WALLET]), st.data())
def test_settlement_conserves_chips_and_leaves_no_stack_negative(rules, data):
    stacks = [
        data.draw(st.integers(rules.least_buy_in, rules.most_buy_in)) for _ in range(rules.players)
    ]
    hand = new_hand(
        rules, *stacks, due=None, seed=data.draw(st.binary(min_size=32, max_size=32)).hex()
    )
    while not hand.is_over:
        seat = hand.waiting_for()[0]
        move = play.default_move(hand, seat)
        if hand.phase is Phase.BID:
            move = Bid(data.draw(st.integers(0, rules.top_bid)))
        elif hand.phase is Phase.BET:
            offered = allowed(hand, hand.player(seat))
            stakes = data.draw(
                st.lists(st.sampled_from(offered), min_size=1, max_size=hand.spots_open())
            )
            move = (
                Bet(tuple(stakes)) if sum(stakes) <= hand.stake_limit(hand.player(seat)) else move
            )
        hand = take(hand, (seat, move))
    assert sum(hand.net(seat) for seat in hand.seats) == 0
    assert all(p.stack + hand.net(p.seat) - p.fee >= 0 and p.fee == rules.fee for p in hand.players)
    assert all(0 <= payment.paid <= payment.owed for payment in hand.payments)
    stored = codec.loads(Hand, codec.dumps(hand))
    assert list(play.replay(stored))[-1] == stored == hand
