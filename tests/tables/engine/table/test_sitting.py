from dataclasses import replace

import pytest

from tables.engine import views
from tables.engine.errors import Illegal
from tables.engine.hand.moves import Bet, Bid, Call, Show
from tables.engine.hand.play import default_move
from tables.engine.hand.state import Phase
from tables.engine.rules.house import BID, CLASSIC, FOUR, HOME, BankerMode
from tables.engine.table import bots
from tables.engine.table import commands as c
from tables.engine.table.state import Person
from tests.support.engine import obey, seated_table

FIXED = replace(FOUR, banker=BankerMode.FIXED)


def all_ready(table, *members):
    members = members or [seat.person.member for seat in table.seats]
    return obey(table, *(c.Ready(member, table.hand_number) for member in members))


def expire(table):
    return obey(table, c.Tick(), now=table.due_at)


def by_the_clocks(table):
    while table.running:
        table = expire(table)
    return table


def in_person(table):
    """Everyone makes the default move, by their own hand."""
    while hand := table.running:
        seat = hand.waiting_for()[0]
        table = obey(table, c.Play(hand.player(seat).member, hand.number, default_move(hand, seat)))
    return table


def test_the_ready_clock_starts_with_two_and_leaves_out_the_rest():
    table = all_ready(seated_table(FOUR, 3), 0)
    assert table.deadline is None
    table = all_ready(table, 2)
    assert table.deadline == 20
    assert obey(table, c.Tick(), now=19.9) == table
    assert expire(table).running.seats == [0, 2]


def test_clocks_pass_bet_the_smallest_step_and_show_the_best_hand(rig):
    rig("KS QS JS 3S 5S", "KH QH JH 2H 3H")
    hand = by_the_clocks(all_ready(seated_table(FOUR, 2))).hand
    assert [step.move.type for step in hand.steps] == ["call", "call", "bet", "show", "show"]
    assert hand.net(hand.banker) == 10 * 3


def test_three_hands_in_a_row_by_the_clocks_stand_a_player_up():
    table = seated_table(FIXED, 3)
    for _ in range(3):
        assert table.find(2)
        table = in_person(expire(all_ready(table, 0, 1)))
    assert [seat.number for seat in table.seats] == [0, 1]


def test_someone_who_sits_down_during_a_hand_is_in_the_next():
    table = all_ready(seated_table(FIXED, 2))
    joined = obey(table, c.Sit(Person(9, "Late", "0"), 500))
    assert (joined.running, joined.deadline) == (table.running, table.deadline)
    assert all_ready(by_the_clocks(joined)).running.seats == [0, 1, 2]


def test_a_top_up_during_a_hand_cannot_be_bet_in_it():
    table = obey(all_ready(seated_table(FIXED, 2, stack=200)), c.TopUp(1, 1500, top_ups=0))
    assert views.own(table, 1).steps == (10, 20)
    with pytest.raises(Illegal, match="worst case"):
        obey(table, c.Play(1, 1, Bet((100,))))
    with pytest.raises(Illegal, match="already been made"):
        obey(table, c.TopUp(1, 100, top_ups=0))
    assert views.own(all_ready(by_the_clocks(table)), 1).steps == (10, 20, 50, 100)


def test_a_late_or_repeated_tap_does_not_become_another_action():
    table = all_ready(seated_table(replace(CLASSIC, banker=BankerMode.FIXED), 2))
    table = obey(table, c.Play(1, 1, Bet((10, 10))), c.Play(1, 1, Show((), 0)))
    for late in (
        c.Ready(1, 1),
        c.Play(1, 1, Call(True)),
        c.Play(1, 1, Bet((10,))),
        c.Play(1, 1, Show((), 0)),
    ):
        with pytest.raises(Illegal):
            obey(table, late)
    with pytest.raises(Illegal, match="not being played"):
        obey(all_ready(by_the_clocks(table)), c.Play(1, 1, Bet((10,))))


def test_a_quit_is_never_charged_more_than_the_price_that_was_shown():
    with pytest.raises(Illegal, match="now costs 501"):
        obey(all_ready(seated_table(FIXED, 2)), c.ForceQuit(1, 1, price=0, wallet=0))


def test_leaving_during_a_hand_waits_for_its_end_and_can_be_taken_back():
    table = obey(all_ready(seated_table(FIXED, 2)), c.Leave(1))
    assert table.find(1)
    assert not by_the_clocks(table).find(1)
    assert by_the_clocks(obey(table, c.Leave(1, leaving=False))).find(1)


def test_a_rule_change_applies_from_the_next_hand():
    table = by_the_clocks(obey(all_ready(seated_table(FOUR, 2)), c.ChangeRules(HOME)))
    assert (table.hand.rules, all_ready(table).running.rules) == (FOUR, HOME)
    with pytest.raises(Illegal, match="Seat 5 is taken"):
        obey(seated_table(CLASSIC, 5), c.ChangeRules(FOUR))


def test_the_host_names_a_fixed_banker_for_the_next_hand():
    table = by_the_clocks(obey(all_ready(seated_table(FIXED, 3)), c.NameBanker(2)))
    assert (table.hand.banker, all_ready(table).running.banker) == (0, 2)


def test_a_sitting_ends_after_its_hands_and_play_again_starts_a_new_scoreboard():
    table = by_the_clocks(all_ready(seated_table(replace(FIXED, hands=1), 2)))
    with pytest.raises(Illegal, match="sitting is over"):
        all_ready(table)
    table = obey(table, c.PlayAgain(0, 1), c.PlayAgain(1, 1))
    assert (table.sitting, [score.total for score in table.scores]) == (2, [0, 0])


def test_a_pause_stops_the_clock_and_resuming_starts_it_afresh():
    table = obey(all_ready(seated_table(FIXED, 2)), c.Pause(True), now=14)
    assert table.deadline is None
    assert obey(table, c.Pause(False), now=50).deadline == 65


def test_with_no_clocks_the_table_still_plays_for_someone_who_was_stood_up():
    table = all_ready(seated_table(replace(FIXED, clocks=None), 2))
    assert table.due_at is None
    table = expire(expire(obey(table, c.Dismiss(1))))
    assert obey(table, c.Play(0, 1, Show(()))).find(1) is None


def test_bots_wait_for_a_person_and_then_play():
    table = obey(
        seated_table(FOUR, 1), *(c.Sit(Person(n, "Bot", "0", is_bot=True), 500) for n in (7, 8))
    )
    assert table.due_at is None
    hand = by_the_clocks(expire(all_ready(table, 0))).hand
    assert {step.seat for step in hand.steps if step.by_clock} == {0}


def test_the_fifth_card_and_the_bids_stay_hidden_until_their_time():
    table = obey(all_ready(seated_table(BID, 2)), c.Play(0, 1, Bid(3)))
    assert [seat.bid for seat in views.public(table).seats] == [None, None]
    for phase, seen in (Phase.BID, 4), (Phase.BET, 4), (Phase.ARRANGE, 5):
        assert (table.phase, len(views.own(table, 1).spots[0].cards)) == (phase, seen)
        table = expire(table)


def test_a_bot_decides_the_same_whatever_the_hidden_cards(rig):
    decisions = []
    for fifth, other in ("5S", "KH QH JH 2H 3H"), ("9D", "2C 3C 4C 5C 7D"):
        rig(f"KS QS JS 3S {fifth}", other)
        table = all_ready(seated_table(BID, 2))
        decisions.append(bots.decide(views.public(table), views.own(table, 0), 0))
    assert decisions[0] == decisions[1] != []
