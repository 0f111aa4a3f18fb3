import pytest

from tables.engine.cards import shuffle
from tables.engine.errors import Illegal
from tables.engine.hand import play
from tables.engine.hand.moves import Bet, Bid, Cut, Show
from tables.engine.hand.state import Entrant, Phase
from tables.engine.rules.house import BID, CLASSIC, HOME
from tests.support.engine import BULL_5, BULL_9, SEED, by_default, cards, new_hand, take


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
