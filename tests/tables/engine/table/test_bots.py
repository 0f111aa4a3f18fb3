from dataclasses import replace

import pytest

from tables.engine.rules.house import BID, FOUR, BankerMode
from tables.engine.table.commands import Ready, Sit, Tick
from tables.engine.table.state import Person, Table
from tests.support.engine import SEED, obey
from tools.bots import strong_bots_net

GOOD, BAD = "2H 3H 4H 5H KD", "TC 2D JH 9C AS"


def after_its_move(rules):
    """The strong bot has the second seat."""
    bot = Person(1, "Momo", "0", is_bot=True, is_strong=True)
    table = obey(Table(rules, SEED), Sit(Person(0, "Ann", "0"), 2000), Sit(bot, 2000))
    return obey(obey(table, Ready(0, 1), Ready(1, 1)), Tick(), now=1).hand.player(1)


@pytest.mark.parametrize(("dealt", "bid", "stake"), [(GOOD, 4, 100), (BAD, 0, 10)])
def test_it_goes_by_the_cards_that_it_has_seen_and_not_by_the_fifth(rig, dealt, bid, stake):
    rig("KS QS JS TS 9S", dealt)
    assert after_its_move(BID).bid == bid
    assert after_its_move(replace(BID, banker=BankerMode.FIXED)).spots[0].stake == stake


def test_it_still_bets_where_bets_are_blind():
    assert after_its_move(replace(FOUR, banker=BankerMode.FIXED)).spots[0].stake in FOUR.bet_steps


def test_the_simulation_plays_a_whole_hand_and_reports_the_strong_bots_net(rig):
    rig(GOOD.replace("KD", "6H"), "2D 3C 6D 9C AS")
    assert strong_bots_net(replace(BID, players=2), SEED) == 10 * 4 * 10  # Stake, bid, multiplier.
