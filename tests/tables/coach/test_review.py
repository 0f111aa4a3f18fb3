from dataclasses import replace

import pytest
from hypothesis import given, settings

from tables.coach import practice
from tables.coach.review import review
from tables.coach.words import commentary
from tables.engine.cards.edge.worth import worth
from tables.engine.hand import play
from tables.engine.hand.moves import Bet, Bid, Show
from tables.engine.hand.state import Phase
from tables.engine.rules.house import BID, CLASSIC, HOME, BankerMode, Ties
from tables.models import Hand, HandLink
from tests.support.client import Client
from tests.support.coach import STRONG, WEAK, text_of
from tests.support.engine import by_default, cards, house_rules, new_hand, take
from tests.support.world import (
    BULL_5,
    BULL_8,
    NO_BULL,
    client_of,
    move,
    play_hand,
    play_until,
    start_hand,
)


def said(hand, seat):
    return " ".join(
        str(sentence)
        for appraisal in commentary(hand, seat).appraisals
        for sentences in (appraisal.worth, *(words for _, words in appraisal.decisions))
        for sentence in sentences
    )


def bid_and_bet(rig, bids, stake):
    rig(STRONG, WEAK)
    hand = take(new_hand(BID, 9000, 9000), *enumerate(map(Bid, bids)))
    return by_default(take(hand, (1 - hand.banker, Bet((stake,)))))


def test_right_choices_are_called_right_with_the_reason(rig):
    hand = bid_and_bet(rig, (4, 0), 10)
    assert said(hand, 0) == (
        "12 of the 48 unseen cards would make Bull-bull. "
        "On average these cards win 1.4 for each chip bet. "
        "They beat another hand about 75% of the time. You bid ×4. The top bid was right."
    )
    assert said(hand, 1).endswith(
        "You did not bid. That was right. You bet 10. The smallest bet was right."
    )
    assert review(hand, 0).from_decisions > 0 < review(hand, 1).from_decisions


def test_wrong_choices_are_priced(rig):
    hand, edge = bid_and_bet(rig, (0, 2), 20), worth(cards(STRONG)[:4], BID).edge
    bid, bet = review(hand, 0).decisions
    # Nobody else bet, so the bid is priced at the average step, 45: ×4 in place of ×2.
    assert (bid.cost, bet.cost) == pytest.approx((edge * 45 * (4 - 2), edge * (100 - 20) * 2))
    assert "The top bid, ×4, would have been best. On average that costs 124." in said(hand, 0)
    assert "A bet of 100 would have been best. On average that costs 221." in said(hand, 0)
    assert "You bid ×2. Not bidding would have been best." in said(hand, 1)
    result = review(hand, 0)
    assert result.from_cards + result.from_decisions == pytest.approx(edge * 20 * 2)


def test_cards_that_win_on_average_yet_seldom_are_explained(rig):
    rig("AD AC 2H 2S KD", WEAK)
    words = said(by_default(new_hand(BID, 9000, 9000)), 0)
    assert "about 42% of the time. But when they win, they win more." in words


def test_a_bid_that_loses_less_than_passing_is_no_mistake(rig):
    rig(STRONG, "7D KH 4C 2H 2C")
    rules = replace(BID, ties=Ties.BANKER)
    hand = by_default(take(new_hand(rules, 9000, 9000), (0, Bid(0)), (1, Bid(1))))
    (bid,) = review(hand, 1).decisions
    assert (bid.edge < 0, bid.is_mistake, bid.best, bid.cost) == (True, False, 1, 0)


def test_where_the_banker_wins_ties_a_bid_is_judged_as_a_bankers_and_a_bet_as_a_players(rig):
    rig(STRONG, "KD QC 7H 9D 2C")
    rules, seen = replace(BID, ties=Ties.BANKER), cards("KD QC 7H 9D")
    betting, banking = (worth(seen, rules, as_banker=side).edge for side in (False, True))
    assert betting < 0 < banking
    hand = take(new_hand(rules, 9000, 9000), (0, Bid(4)), (1, Bid(0)), (1, Bet((10,))))
    hand = by_default(hand)
    bid, bet = review(hand, 1).decisions
    assert (bid.best, bid.edge, bet.best, bet.edge) == (4, banking, 10, betting)
    assert bid.cost == pytest.approx(4 * 45 * (banking - betting) / 2)
    assert "For the banker, who wins ties, they would win" in said(hand, 1)
    result, own = review(hand, 0), worth(cards(STRONG)[:4], rules, as_banker=True).edge
    assert result.from_cards + result.from_decisions == pytest.approx(own * 10 * 4)


def test_a_bid_that_was_outbid_anyway_cost_nothing(rig):
    assert "it cost nothing" in said(bid_and_bet(rig, (4, 2), 10), 1)


def test_the_best_bet_is_one_that_the_stack_allowed(rig):
    rig(WEAK, STRONG)
    hand = new_hand(replace(BID, banker=BankerMode.FIXED), 9000, 201)
    assert "You bet 20. The largest bet was right." in said(
        by_default(take(hand, (1, Bet((20,))))), 1
    )


def test_a_missed_bull_is_caught_on_any_spot_and_blind_bets_are_not_judged(rig):
    rig(BULL_5, NO_BULL, BULL_8)
    hand = new_hand(replace(CLASSIC, banker=BankerMode.FIXED), 9000, 9000)
    hand = by_default(take(hand, (1, Bet((10, 20))), (1, Show(())), (1, Show((), 1))))
    assert "You showed No bull. These cards make nothing better." in said(hand, 1)
    assert "Picking K♠ Q♠ J♠ gives Bull 8. Missing it cost 60." in said(hand, 1)
    assert (review(hand, 1).was_blind, review(hand, 1).from_decisions) == (True, -60)
    assert not review(hand, 0).was_blind


@settings(max_examples=4)
@given(house_rules())
@pytest.mark.slow
def test_any_house_rules_can_be_reviewed(rules):
    hand = by_default(new_hand(rules, *[rules.most_buy_in] * 2))
    for seat in hand.seats:
        assert "for each chip bet" in said(hand, seat)
        assert all(decision.cost >= 0 for decision in review(hand, seat).decisions)
    running = [state for state in play.replay(hand) if not state.is_over]
    assert {commentary(state, 0) for state in running} == {None}


def test_a_review_is_for_the_player_alone(world):
    play_hand(world.room(world.ann, world.bob, rules=replace(HOME, banker=BankerMode.FIXED)))
    hand = Hand.objects.get()
    path, link = hand.get_absolute_url(), HandLink.objects.create(hand=hand, member=world.bob)
    assert "was blind, so there was nothing to decide" in client_of(world.bob).get(path).text
    assert "You had nothing to decide" in client_of(world.ann).get(path).text
    assert 'id="review"' not in client_of(world.admin).get(path).text
    assert 'id="review"' not in Client().get(link.get_absolute_url()).text


def test_no_coaching_page_changes_while_a_hand_is_running(world, sitting):
    client = client_of(world.bob)

    def coaching():
        paths = f"{sitting.get_absolute_url()}sittings/1/", f"/clubs/{world.club.pk}/statistics/"
        questions = practice.mistakes_round([world.bob])
        return [text_of(client.get(path)) for path in paths], {q.mistake for q in questions}

    before = coaching()
    start_hand(sitting)
    move(sitting, world.bob, Bid(4))
    play_until(sitting, Phase.ARRANGE)
    assert coaching() == before
