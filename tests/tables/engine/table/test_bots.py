from dataclasses import replace

import pytest

from tables.engine import values, views
from tables.engine.rules.house import BID, FOUR, BankerMode, Ties
from tables.engine.table import bots, pro_bots
from tables.engine.table import commands as c
from tables.engine.table.commands import Ready, Sit, Tick
from tables.engine.table.state import Person, Table
from tests.support.engine import (
    SEED,
    SPOTS,
    all_ready,
    by_the_clocks,
    expire,
    obey,
    seated_table,
)
from tools.bots import strong_bots_net

GOOD, BAD = "2H 3H 4H 5H KD", "TC 2D JH 9C AS"


def after_its_move(rules):
    """The strong bot has the second seat."""
    bot = Person(1, "Momo", "0", is_bot=True, is_strong=True)
    table = obey(Table(rules, SEED), Sit(Person(0, "Ann", "0"), 2000), Sit(bot, 2000))
    table = obey(table, Ready(0, 1), Ready(1, 1))
    weighed = pro_bots.weigh(pro_bots.to_weigh(table).values(), rules)
    return obey(table, pro_bots.next_move(table, weighed) or Tick(), now=1).hand.player(1)


@pytest.mark.parametrize(("dealt", "bid", "stake"), [(GOOD, 4, 100), (BAD, 0, 10)])
def test_it_goes_by_the_cards_that_it_has_seen_and_not_by_the_fifth(rig, dealt, bid, stake):
    rig("KS QS JS TS 9S", dealt)
    assert after_its_move(BID).bid == bid
    assert after_its_move(replace(BID, banker=BankerMode.FIXED)).spots[0].stake == stake


def test_where_the_banker_wins_ties_it_bids_on_cards_that_it_would_not_bet_on(rig):
    rig("KS QS JH TS 9S", "KD QC 7H 9D 2C")
    rules = replace(BID, ties=Ties.BANKER)
    assert after_its_move(rules).bid == 4
    assert after_its_move(replace(rules, banker=BankerMode.FIXED)).spots[0].stake == 10
    assert after_its_move(replace(BID, banker=BankerMode.FIXED)).spots[0].stake == 100


def test_it_still_bets_where_bets_are_blind():
    assert after_its_move(replace(FOUR, banker=BankerMode.FIXED)).spots[0].stake in FOUR.bet_steps


def test_the_simulation_plays_a_whole_hand_and_reports_the_strong_bots_net(rig):
    rig(GOOD.replace("KD", "6H"), "2D 3C 6D 9C AS")
    assert strong_bots_net(replace(BID, players=2), SEED) == 10 * 4 * 10  # Stake, bid, multiplier.


@pytest.mark.parametrize("seed", range(8))
def test_bots_leave_a_person_every_spot_that_they_may_want(seed):
    bots = (c.Sit(Person(n, "Bot", "0", is_bot=True), 2000) for n in range(2, 6))
    table = values.replace(obey(seated_table(SPOTS, 2), *bots), seed=f"{seed:064x}")
    table = expire(expire(all_ready(table, 0, 1)))
    assert (table.running.waiting_for(), views.own(table, 1).spots_open) == ([1], 3)


def test_bots_wait_for_a_person_and_then_play():
    table = obey(
        seated_table(FOUR, 1), *(c.Sit(Person(n, "Bot", "0", is_bot=True), 500) for n in (7, 8))
    )
    assert table.due_at is None
    hand = by_the_clocks(expire(all_ready(table, 0))).hand
    assert {step.seat for step in hand.steps if step.by_clock} == {0}


def test_a_bot_decides_the_same_whatever_the_hidden_cards(rig):
    decisions = []
    for fifth, other in ("5S", "KH QH JH 2H 3H"), ("9D", "2C 3C 4C 5C 7D"):
        rig(f"KS QS JS 3S {fifth}", other)
        table = all_ready(seated_table(BID, 2))
        decisions.append(bots.decide(views.public(table), views.own(table, 0), 0))
    assert decisions[0] == decisions[1] != []
