from dataclasses import replace

from tables.engine.hand.moves import Show
from tables.engine.rules.house import FOUR
from tables.engine.table import commands as c
from tests.support.engine import (
    FIXED,
    all_ready,
    by_the_clocks,
    expire,
    in_person,
    obey,
    seated_table,
)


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


def test_a_pause_stops_the_clock_and_resuming_starts_it_afresh():
    table = obey(all_ready(seated_table(FIXED, 2)), c.Pause(True), now=14)
    assert table.deadline is None
    assert obey(table, c.Pause(False), now=50).deadline == 65


def test_with_no_clocks_the_table_still_plays_for_someone_who_was_stood_up():
    table = all_ready(seated_table(replace(FIXED, clocks=None), 2))
    assert table.due_at is None
    table = expire(expire(obey(table, c.Dismiss(1))))
    assert obey(table, c.Play(0, 1, Show(()))).find(1) is None
