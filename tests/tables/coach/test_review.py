import html
import json
import re
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings

from tables.actions import hosting, players
from tables.coach import practice, split
from tables.coach.review import review
from tables.coach.words import commentary
from tables.engine.cards.edge.worth import worth
from tables.engine.cards.judging import best
from tables.engine.hand import play
from tables.engine.hand.moves import Bet, Bid, Show
from tables.engine.hand.state import Phase
from tables.engine.rules.house import BID, CLASSIC, HOME, NGAU, PARTY, BankerMode
from tables.models import Hand, HandLink
from tests.support.client import Client
from tests.support.engine import by_default, cards, house_rules, new_hand, take
from tests.support.world import (
    BULL_5,
    BULL_8,
    NO_BULL,
    client_of,
    move,
    play_hand,
    play_until,
    run_out_the_clock,
    start_hand,
    table_of,
)

STRONG, WEAK = "KS QS JH TD 2C", "TC 2D JD 9C 5H"
"""The first four win 1.38 and lose 0.50. With the fifth they are Bull 2 and no bull."""


def said(hand, seat):
    return " ".join(
        str(sentence)
        for appraisal in commentary(hand, seat).appraisals
        for sentences in (appraisal.worth, *(words for _, words in appraisal.decisions))
        for sentence in sentences
    )


def text_of(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.text)).split())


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
def test_any_house_rules_can_be_reviewed(rules):
    hand = by_default(new_hand(rules, *[rules.most_buy_in] * 2))
    for seat in hand.seats:
        assert "for each chip bet" in said(hand, seat)
        assert all(decision.cost >= 0 for decision in review(hand, seat).decisions)
    running = [state for state in play.replay(hand) if not state.is_over]
    assert {commentary(state, 0) for state in running} == {None}


@pytest.fixture
def sitting(world, rig):
    """Bob bids on weak cards four times, more each time, and Ann bets the least on strong ones."""
    room = world.room(world.ann, world.bob, rules=BID)
    rig(STRONG, WEAK)
    for bid in 1, 2, 3, 4:
        start_hand(room)
        move(room, world.bob, Bid(bid))
        play_until(room)
    return room


def test_the_parts_add_up_and_the_three_costliest_decisions_are_linked(world, sitting):
    hands = list(Hand.objects.order_by("pk"))
    for member, net in (world.ann, 100), (world.bob, -100):
        result = split.split(member, sitting, 1)
        assert (sum(result.parts.values()), result.hands) == (net, 4)
        assert result == split.split(member)
    for path in f"{sitting.get_absolute_url()}sittings/1/", f"/clubs/{world.club.pk}/statistics/":
        page = client_of(world.bob).get(path)
        links = re.findall(r'href="/hands/(\d+)/#review"', page.text)
        assert links == [str(hand.pk) for hand in hands[:0:-1]]
        assert "Mistakes: 4 of your 4 decisions" in text_of(page)
        assert "Hands so far: 4. That is too few to tell" in text_of(page)
    assert split.split(world.admin) is split.split(world.bob, sitting, 2) is None


def test_a_long_history_is_enough_to_tell_and_says_where_it_is_cut(world, sitting, monkeypatch):
    monkeypatch.setattr(split, "MOST_HANDS", 3)
    monkeypatch.setattr(split, "ENOUGH_HANDS", 3)
    page = text_of(client_of(world.bob).get(f"/clubs/{world.club.pk}/statistics/"))
    assert "This covers your last 3 hands." in page
    assert "too few" not in page
    assert split.split(world.bob).net == -90


@pytest.mark.parametrize(
    ("dealt", "shown", "mostly"),
    [
        ((BULL_5, NO_BULL), None, "cards"),
        ((BULL_5, BULL_8), Show(()), "decisions"),
        (("KH QH JH 4H 5H", BULL_8), None, "luck"),
    ],
)
def test_a_loss_is_put_down_to_its_cause(world, rig, dealt, shown, mostly):
    rig(*dealt)
    start_hand(room := world.room(world.ann, world.bob))
    play_until(room, Phase.ARRANGE)
    if shown:
        move(room, world.bob, shown)
    play_until(room)
    result = split.split(world.bob)
    assert (result.net < 0, result.mostly) == (True, mostly)


def test_a_scores_split_has_its_penalties_so_that_it_ends_at_the_final_score(world, rig):
    room = world.room(world.ann, world.bob, rules=PARTY)
    play_hand(room)
    start_hand(room)
    players.force_quit(room.pk, world.bob.pk, 2, 1000)
    page = text_of(client_of(world.bob).get(f"{room.get_absolute_url()}sittings/1/"))
    score = table_of(room).score_of(world.bob.pk)
    assert f"Quit penalty −100 Total −{-score}" in page
    assert "Void hands, not counted as played: 1." in page
    assert 'id="review"' not in client_of(world.bob).get(room.hands.last().get_absolute_url()).text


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


def test_mistakes_come_back_as_questions_but_not_those_of_the_clock(world, sitting):
    start_hand(sitting)
    while table_of(sitting).running:
        run_out_the_clock(sitting)
    assert len(split.split(world.ann).mistakes) > 8
    questions = practice.mistakes_round([world.ann])
    assert len(questions) == 8
    for question in questions:
        assert question.right == (list(question.buttons)[-1],), "the most, on strong cards"
    assert {question.mistake.number for question in questions} == {1, 2, 3, 4}
    assert client_of(world.bob).get("/practice/mistakes/").text.count("data-answers") == 4
    assert "nothing here yet" in Client().get("/practice/mistakes/").text


@pytest.mark.parametrize("rules", [CLASSIC, NGAU])
def test_the_right_answers_of_a_round_are_the_best_picks(rules):
    questions = practice.bull_round(rules)
    assert len(questions) == 10
    for question in questions:
        assert " ".join(best(question.cards, rules)[1]) in question.right
        assert set(question.right) <= {"", *map(" ".join, combinations(question.cards, 3))}


def test_practice_needs_no_account_and_answers_by_the_edge(db):
    page = Client().get("/practice/bid/").text
    questions = re.findall(r'data-answers="(.*?)"(.*?)</section>', page, re.DOTALL)
    assert len(questions) == 10
    for answers, body in questions:
        seen = cards(" ".join(re.findall('#card-(..)"', body)))
        expected = "bid" if worth(seen, BID).edge > 0 else "pass"
        assert json.loads(html.unescape(answers)) == [expected]
    assert Client().get("/practice/bull/?rules=poker").status_code == 404


def test_the_host_chooses_a_bots_strength(world):
    room = world.room(world.ann, rules=PARTY)
    hosting.add_bot(room.pk, world.ann.pk)
    hosting.add_bot(room.pk, world.ann.pk, is_strong=True)
    assert [seat.person.is_strong for seat in table_of(room).seats] == [False, False, True]
