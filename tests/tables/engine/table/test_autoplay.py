"""No one person can hold a table up."""

from dataclasses import replace

import pytest

from tables.engine import views
from tables.engine.errors import Illegal
from tables.engine.hand.moves import Bet, Show
from tables.engine.hand.state import Phase
from tables.engine.rules.house import BID, CLASSIC, BankerMode
from tables.engine.table import commands as c
from tables.engine.table.state import Person
from tests.support.engine import obey, seated_table
from tests.tables.engine.table.test_sitting import (
    FIXED,
    all_ready,
    by_the_clocks,
    expire,
    in_person,
)

SPOTS = replace(CLASSIC, banker=BankerMode.FIXED)


def until_still(table):
    for _ in range(100):
        if table.due_at is None:
            return table
        table = expire(table)
    raise AssertionError("the table never stops")


def members(table):
    return [seat.person.member for seat in table.seats]


def test_ready_does_not_save_someone_whose_every_decision_is_the_clocks():
    table = seated_table(FIXED, 2)
    for _ in range(3):
        assert members(table) == [0, 1]
        table = expire(all_ready(table))
        table = by_the_clocks(obey(table, c.Play(0, table.hand_number, Show(()))))
    assert (members(table), table.may_return) == ([0], (1,))


def test_one_decision_of_their_own_starts_the_count_again():
    table = seated_table(FIXED, 2)
    for _ in range(2):
        table = by_the_clocks(all_ready(table))
    table = by_the_clocks(obey(all_ready(table), c.Play(1, 3, Bet((10,)))))
    assert (members(table), table.seats[0].missed) == ([1], 0)


def test_autoplay_passes_bets_the_least_shows_and_readies_once_the_result_is_read():
    table = obey(seated_table(BID, 2), c.Autoplay(0, True), c.Autoplay(1, True))
    assert all(seat.autoplay for seat in views.public(table).seats)
    while table.running:
        assert table.due_at < table.deadline
        ended_at, table = table.due_at, expire(table)
    moves = [step.move for step in table.hand.steps if step.by_autoplay and not step.by_clock]
    assert [getattr(m, "amount", getattr(m, "stakes", "show")) for m in moves] == [
        0,
        0,
        (10,),
        "show",
        "show",
    ]
    assert table.due_at == ended_at + 5
    assert expire(table).running.number == 2


def test_a_move_takes_the_seat_back_but_the_pages_own_commitment_does_not():
    table = obey(in_person(all_ready(seated_table(FIXED, 2))), c.Autoplay(1, True))
    table = all_ready(obey(table, c.Ready(1, 2, "ab" * 32, automatic=True)), 0)
    assert (table.seats[1].autoplay, table.running.player(1).commitment) == (True, "ab" * 32)
    assert not obey(table, c.Play(1, 2, Bet((20,)))).seats[1].autoplay


def test_autoplay_with_the_page_gone_counts_as_missed_and_an_empty_table_stops():
    table = obey(
        seated_table(FIXED, 2), c.Autoplay(0, True), c.Autoplay(1, True), c.SetAway(1, True)
    )
    assert (members(after := until_still(table)), after.played) == ([0], 3)
    assert until_still(obey(table, c.SetAway(0, True))).played == 1


def test_nothing_says_ready_to_new_rules_for_anyone():
    table = obey(in_person(all_ready(seated_table(FIXED, 3))), c.Autoplay(1, True))
    table = obey(table, c.ChangeRules(replace(FIXED, fee=9), by=0))
    table = until_still(obey(table, *(c.Ready(n, 2, automatic=True) for n in range(3))))
    assert [(seat.ready, seat.autoplay) for seat in table.seats] == [
        (True, False),
        (False, False),
        (False, False),
    ]


def test_the_host_deals_to_those_who_are_ready():
    table = all_ready(seated_table(replace(FIXED, clocks=None), 3), 0)
    with pytest.raises(Illegal, match="two who are ready"):
        obey(table, c.Start())
    table = obey(all_ready(table, 2), c.Start(1))
    assert table.running.seats == [0, 2]
    with pytest.raises(Illegal, match="already started"):
        obey(table, c.Start(1))


def test_the_clock_bets_what_is_on_the_slip_as_far_as_the_spots_go():
    table = obey(all_ready(seated_table(SPOTS, 6)), c.FillSlip(1, 1, (20, 50, 10)))
    with pytest.raises(Illegal, match="A bet is one of"):
        obey(table, c.FillSlip(1, 1, (7,)))
    assert [spot.stake for spot in expire(table).running.player(1).spots] == [20, 50, 10]
    table = obey(table, c.Play(2, 1, Bet((10,) * 3)), c.Play(3, 1, Bet((10,) * 2)))
    assert [spot.stake for spot in expire(table).running.player(1).spots] == [20, 50]


@pytest.mark.parametrize("seed", range(8))
def test_bots_leave_a_person_every_spot_that_they_may_want(seed):
    bots = (c.Sit(Person(n, "Bot", "0", is_bot=True), 2000) for n in range(2, 6))
    table = replace(obey(seated_table(SPOTS, 2), *bots), seed=f"{seed:064x}")
    table = expire(expire(all_ready(table, 0, 1)))
    assert (table.running.waiting_for(), views.own(table, 1).spots_open) == ([1], 3)


def test_a_host_counts_as_gone_after_thirty_seconds_and_not_once_back():
    table = obey(seated_table(FIXED, 2), c.SetAway(0, True, is_host=True))
    assert (table.due_at, table.may_stand_in(1)) == (30, False)
    assert [expire(table).may_stand_in(member) for member in (1, 9)] == [True, False]
    assert not obey(expire(table), c.SetAway(0, False, is_host=True)).may_stand_in(1)


def test_a_pause_stops_a_hand_once_and_for_a_minute():
    table = obey(expire(all_ready(seated_table(FIXED, 2))), c.Pause(True), now=20)
    assert (table.phase, table.due_at, table.may_resume(1)) == (Phase.ARRANGE, 80, False)
    table = obey(expire(table), c.Pause(False), c.Pause(True), now=85)
    assert table.deadline == 100
    table = by_the_clocks(table)
    assert (all_ready(table).running, table.may_resume(1)) == (None, True)


@pytest.mark.parametrize("command", [c.Close(), c.Leave(1)])
def test_with_no_clocks_a_hand_still_ends_for_those_who_want_to_go(command):
    table = obey(all_ready(seated_table(replace(FIXED, clocks=None), 2)), command)
    assert not until_still(table).find(1)


def test_a_majority_ends_the_sitting_after_this_hand():
    table = obey(
        all_ready(seated_table(FIXED, 4)), c.ProposeEnd(1), c.Vote(2, True), c.Vote(2, True)
    )
    assert not table.is_last_hand
    table = obey(table, c.Vote(3, True))
    assert (table.is_last_hand, table.sitting_is_over) == (True, False)
    table = in_person(table)
    assert (table.sitting_is_over, table.final, table.length) == (True, table.scores, 1)


def test_half_against_is_a_no_until_another_hand():
    table = obey(all_ready(seated_table(FIXED, 2)), c.ProposeEnd(1), c.Vote(0, False))
    assert (table.poll, table.is_last_hand) == (None, False)
    with pytest.raises(Illegal, match="just been voted on"):
        obey(table, c.ProposeEnd(1))
    assert obey(in_person(table), c.ProposeEnd(1)).poll


@pytest.mark.parametrize("others_are_away", [True, False])
def test_when_time_is_up_only_those_who_are_there_can_block_it(others_are_away):
    table = in_person(all_ready(seated_table(FIXED, 3)))
    table = obey(table, *(c.SetAway(n, others_are_away) for n in (1, 2)), c.ProposeEnd(0))
    assert not table.sitting_is_over
    assert expire(table).sitting_is_over == others_are_away


@pytest.mark.parametrize("length", [None, 1, 9])
def test_a_finished_sitting_never_changes(length):
    table = seated_table(replace(FIXED, hands=2), 2)
    for _ in range(2):
        table = in_person(all_ready(table))
    after = obey(table, c.ChangeRules(replace(FIXED, hands=length)), c.Sit(Person(9, "", "0"), 500))
    assert (after.sitting_is_over, after.length, after.scores) == (True, 2, table.scores)


def test_a_sitting_made_shorter_than_it_already_is_ends_there():
    table = in_person(all_ready(in_person(all_ready(seated_table(FIXED, 2)))))
    table = obey(table, c.ChangeRules(replace(FIXED, hands=1)))
    assert (table.sitting_is_over, table.played, table.length) == (True, 2, 2)


def test_a_leaving_banker_stays_on_the_felt_until_the_result_has_been_read():
    table = in_person(obey(all_ready(seated_table(BID, 2)), c.Leave(0), c.Leave(1)))
    shown = views.public(table).departed
    assert [(len(seat.spots[0].cards), seat.bid) for seat in shown if seat.is_banker] == [(5, 1)]
    assert (table.seats, table.due_at, expire(table).departed) == ((), 5, ())
