from dataclasses import replace

from tables.engine import views
from tables.engine.hand.moves import Bet
from tables.engine.rules.house import BID
from tables.engine.table import commands as c
from tests.support.engine import (
    FIXED,
    all_ready,
    expire,
    in_person,
    members,
    obey,
    seated_table,
    until_still,
)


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
