from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine import codec, views
from tables.engine.cards import shuffle
from tables.engine.errors import Illegal
from tables.engine.hand import bankers, play
from tables.engine.hand.moves import Bet, Bid, Call, Cut, Quit, Show
from tables.engine.hand.stakes import allowed
from tables.engine.hand.state import Entrant, Hand, Phase
from tables.engine.rules.house import BID, CLASSIC, FOUR, HOME, BankerMode, Chips
from tests.support.engine import SEED, by_default, cards, house_rules, new_hand, take

BULL_9, BULL_9_LOW, BULL_5 = "KS QS JS 4S 5S", "QD JD TD 4D 5D", "KH QH JH 2H 3H"
NO_BULL, BULL_BULL = "5C 6C 8C KC QC", "TC TH TS 9D AD"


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


def test_with_no_banker_the_best_hand_collects_from_all(rig):
    rig(BULL_5, BULL_9, NO_BULL)
    hand = by_default(new_hand(replace(HOME, banker=BankerMode.NONE), 500, 500, 500))
    assert (hand.banker, [hand.net(seat) for seat in range(3)]) == (None, [-20, 40, -20])


def test_cards_go_one_at_a_time_from_the_banker_with_spots_in_order():
    hand = take(new_hand(CLASSIC, 900, 900, 900, due=1), (0, Bet((10,))), (2, Bet((10, 20))))
    deck = shuffle.shuffled(52, SEED, [])
    assert [(p.seat, p.spots[n].cards) for p, n in hand.dealing_order()] == [
        (seat, deck[i:20:4]) for i, seat in enumerate([1, 2, 2, 0])
    ]


def test_the_deck_does_not_exist_until_the_bets_and_secrets_are_in():
    secret = "11" * 32
    entrants = (
        Entrant(0, 0, 500, shuffle.digest(secret)),
        Entrant(1, 1, 500, shuffle.digest("22" * 32)),
    )
    hand = take(play.start(1, HOME, SEED, entrants, 0), (1, Bet((10,))))
    assert (hand.phase, hand.is_dealt) == (Phase.CUT, False)
    with pytest.raises(Illegal, match="does not match"):
        take(hand, (1, Cut(secret)))
    hand = take(hand, (0, Cut(secret)), (1, Cut(None)))
    assert hand.player(0).spots[0].cards == shuffle.shuffled(52, SEED, [secret])[0:10:2]


def test_six_players_asking_for_three_spots_never_exhaust_the_deck():
    hand = take(new_hand(CLASSIC, *[2000] * 6), (5, Bet((10,) * 3)), (4, Bet((10,) * 3)))
    with pytest.raises(Illegal, match="you can have 1"):
        take(hand, (3, Bet((10,) * 3)))
    dealt = [spot.cards for player in by_default(hand).players for spot in player.spots]
    assert len({card for spot in dealt for card in spot}) == 50


def test_a_step_needs_its_worst_case_covered_except_the_smallest():
    assert take(new_hand(HOME, 500, 61), (1, Bet((20,)))).phase is Phase.ARRANGE
    with pytest.raises(Illegal, match="worst case"):
        take(new_hand(HOME, 500, 60), (1, Bet((20,))))
    assert (
        take(new_hand(BID, 500, 101), (0, Bid(4)), (1, Bid(0)), (1, Bet((10,)))).phase
        is Phase.ARRANGE
    )


@pytest.mark.parametrize("picked", ["KS", "KS QS", "KS QS JS 4S", "KS KS QS", "KS QS KH"])
def test_anything_but_three_of_ones_own_cards_is_refused(rig, picked):
    rig(BULL_9, BULL_5)
    with pytest.raises(Illegal, match="exactly three"):
        take(by_default(new_hand(CLASSIC, 500, 500), until=Phase.ARRANGE), (0, Show(cards(picked))))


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
