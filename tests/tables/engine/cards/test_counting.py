"""Ten seats, forty cards, three and six, pushes, the bid floor and scores."""

import json
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine import views
from tables.engine.cards import odds
from tables.engine.cards.card import FULL_DECK
from tables.engine.cards.classes import ALL_SPECIALS
from tables.engine.cards.judging import arranged, best, counted_as
from tables.engine.errors import BadSetting, Illegal
from tables.engine.hand import export, play
from tables.engine.hand.moves import Bet, Bid, Luck
from tables.engine.hand.stakes import allowed
from tables.engine.hand.state import Entrant, Phase, Spot
from tables.engine.hand.verify import Wrong, verify
from tables.engine.rules import rules_file
from tables.engine.rules.house import HOME, NGAU, PARTY, BankerMode, Chips, ThreeSix
from tables.engine.table import commands as c
from tables.engine.table.state import Person
from tests.support import plain_reading
from tests.support.engine import SEED, cards, five_cards, house_rules, obey, seated_table, take
from tests.tables.engine.cards.test_judging import key
from tests.tables.engine.table.test_sitting import all_ready, expire, in_person

NONE, NINE, BULL_BULL, TWO = "5C 6C 8C KC QD", "KH QH JH 4H 5D", "KS QS JS 4S 6D", "KD JD TD 4D 8H"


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
def test_every_class_agrees_with_a_plain_reading_of_the_rules(rules, data):
    hand, written = data.draw(five_cards(rules)), rules_file.to_dict(rules)
    assert best(hand, rules)[0] == plain_reading.best_class(hand, written)
    for three in combinations(hand, 3):
        assert arranged(hand, three, rules) == plain_reading.class_of(hand, [three], written)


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
    longest = odds.odds_key(replace(rules, triples=True))
    assert len(f"{longest}|straight_flush") <= 128


@pytest.mark.parametrize(
    ("written", "named"),
    [
        ({"preset": "ngau", "deck": 40, "specials": []}, "players"),
        ({"preset": "home", "deck": 40, "specials": ["tonku"]}, "specials.tonku"),
        ({"preset": "classic", "push": 5}, "push"),
        ({"preset": "party", "banker": "none"}, "push"),
        ({"players": 11}, "players"),
        ({"top_bid": 5}, "top_bid"),
    ],
)
def test_a_combination_that_cannot_work_is_refused(written, named):
    with pytest.raises(BadSetting) as raised:
        rules_file.from_dict(written)
    assert raised.value.setting == named


@pytest.mark.parametrize("mode", BankerMode)
def test_ten_play_in_every_banker_mode_and_a_rotating_bank_reaches_them_all(mode):
    table, bankers = seated_table(replace(NGAU, banker=mode), 10), set()
    for _ in range(10):
        table = in_person(all_ready(table))
        assert len({card for p in table.hand.players for card in p.spots[0].cards}) == 50
        bankers.add(table.hand.banker)
    assert mode is not BankerMode.ROTATE or len(bankers) == 10


def party_hand(table, bid, stake):
    """Seat 0 banks. Returns the table afterwards, and what seat 1 was offered."""
    table = all_ready(table)
    number = table.hand_number
    table = obey(table, c.Play(0, number, Bid(bid)), c.Play(1, number, Bid(0)))
    offered, shown = views.own(table, 1).steps, views.public(table).seats[1].may_push
    assert shown == (len(offered) == 3)
    return in_person(obey(table, c.Play(1, number, Bet((stake,))))), offered


@pytest.mark.parametrize(
    ("held", "bid", "stake", "then"),
    [(NINE, 1, 2, (1, 2, 8)), (BULL_BULL, 3, 2, (1, 2, 10)), (TWO, 1, 1, (1, 2))],
)
def test_a_win_offers_one_push(rig, held, bid, stake, then):
    rig(NONE, held)
    won, _ = party_hand(seated_table(PARTY, 2), bid, stake)
    table, offered = party_hand(won, 1, then[-1])
    assert offered == then
    assert len(then) == 2 or party_hand(table, 1, 1)[1] == (1, 2)


@pytest.mark.parametrize("ending", ["sitting out", "a void hand", "a new sitting"])
def test_the_chance_to_push_ends(rig, ending):
    rig(NONE, NINE)
    length = 1 if ending == "a new sitting" else 9
    table, _ = party_hand(seated_table(replace(PARTY, hands=length), 2), 1, 2)
    table = obey(table, c.Sit(Person(2, "", "0"), 0))
    if ending == "sitting out":
        table = in_person(expire(all_ready(table, 0, 2)))
    elif ending == "a void hand":
        table = obey(all_ready(table), c.ForceQuit(2, 2, 10**6, 0))
    else:
        table = obey(table, c.PlayAgain(0, 1))
    assert all_ready(table).running.player(1).push is None


def test_verify_checks_a_push_against_the_hand_before(rig):
    rig(NONE, NINE)
    won, _ = party_hand(seated_table(PARTY, 2), 1, 2)
    hands = won.hand, party_hand(won, 1, 1)[0].hand
    first, second = (json.loads(json.dumps({"id": 1, **export.exported(h)})) for h in hands)
    verify(second, first)
    for altered, earlier in (9, first), (None, first), (11, None), (2, None):
        second["players"][1]["push"] = altered
        with pytest.raises(Wrong, match=r"players\[1\].push"):
            verify(second, earlier)


def test_whoever_bid_highest_and_lost_the_draw_cannot_bet_the_least():
    table = all_ready(seated_table(PARTY, 3))
    table = obey(table, *(c.Play(n, 1, Bid(bid)) for n, bid in enumerate((3, 3, 2))))
    loser = 1 - table.running.banker
    assert [views.own(table, n).steps for n in (loser, 2)] == [(2,), (1, 2)]
    with pytest.raises(Illegal, match="A bet is one of 2"):
        obey(table, c.Play(loser, 1, Bet((1,))))
    assert expire(table).running.player(loser).spots[0].stake == 2
    passed = expire(all_ready(seated_table(PARTY, 3)))
    assert {views.own(passed, n).steps for n in passed.running.waiting_for()} == {(1, 2)}


def test_a_score_goes_below_zero_and_stays_with_its_player_until_the_sitting_ends(rig):
    rig(BULL_BULL, NONE)
    table, _ = party_hand(seated_table(replace(PARTY, hands=2), 2), 4, 2)
    table = obey(table, c.Leave(1), c.Sit(Person(1, "", "0"), 999))
    assert [seat.stack for seat in table.seats] == [32, -32]
    for refused in c.TopUp(1, 500, 0), c.UseLuck(1, 2, Luck.FREE):
        with pytest.raises(Illegal, match="uses no chips"):
            obey(table, refused)
    with pytest.raises(Illegal, match="only between sittings"):
        obey(table, c.ChangeRules(replace(table.rules, chips=Chips.WALLET)))
    table = obey(all_ready(table), c.ForceQuit(1, 2, 100, 0), c.Sit(Person(1, "", "0"), 0))
    assert [score.total for score in table.scores] == [32, -132] == [s.stack for s in table.seats]
    table = obey(in_person(all_ready(table)), c.PlayAgain(0, 1))
    assert [seat.stack for seat in table.seats] == [0, 0]


@settings(max_examples=200)
@given(house_rules(), st.data())
def test_nobody_bets_what_was_not_offered_and_quitting_is_never_cheaper_than_losing(rules, data):
    rules, stacks = replace(rules, quit_factor=None), st.integers(rules.least_buy_in, 10**6)
    pushes = st.sampled_from(
        [None, rules.largest_bet if rules.largest_bet > rules.bet_steps[-1] else None]
    )
    entrants = tuple(
        Entrant(n, n, data.draw(stacks), push=data.draw(pushes)) for n in range(rules.players)
    )
    hand = play.start(2, rules, SEED, entrants, None)
    while not hand.is_over:
        seat, before = hand.waiting_for()[0], hand
        move = play.default_move(hand, seat)
        if hand.phase is Phase.BID:
            move = Bid(data.draw(st.integers(0, rules.top_bid)))
        elif hand.phase is Phase.BET:
            offered = allowed(hand, hand.player(seat))
            for stake in {*rules.bet_steps, rules.largest_bet, offered[-1] + 1} - set(offered):
                with pytest.raises(Illegal):
                    take(hand, (seat, Bet((stake,))))
            move = Bet((data.draw(st.sampled_from(offered)),))
        hand = take(hand, (seat, move))
    assert sum(map(hand.net, hand.seats)) == 0
    assert not rules.is_scored or all(each.paid == each.owed for each in hand.payments)
    for player in hand.players:
        assert sum(before.quit_price(player.seat)) >= player.fee - hand.net(player.seat)


def test_a_free_seat_is_held_for_the_first_in_the_queue_and_then_for_the_next():
    def sits(table, member):
        return obey(table, c.Sit(Person(member, "", "0"), 500))

    table = obey(seated_table(replace(HOME, players=2), 2), c.Queue(7, True), c.Queue(8, True))
    table = obey(table, c.Leave(1))
    for behind in 8, 9:
        with pytest.raises(Illegal, match="held for the queue"):
            sits(table, behind)
    assert [each.member for each in sits(table, 7).queue] == [8]
    assert sits(expire(table), 8).queue == ()
