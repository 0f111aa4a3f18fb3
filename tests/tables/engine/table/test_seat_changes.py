import pytest

from tables.engine import views
from tables.engine.errors import Illegal
from tables.engine.hand.moves import Bet
from tables.engine.table import commands as c
from tables.engine.table.state import Person, Score
from tables.engine.values import replace
from tests.support.engine import FIXED, all_ready, by_the_clocks, obey, seated_table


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


def test_leaving_during_a_hand_waits_for_its_end_and_can_be_taken_back():
    table = obey(all_ready(seated_table(FIXED, 2)), c.Leave(1))
    assert table.find(1)
    assert not by_the_clocks(table).find(1)
    assert by_the_clocks(obey(table, c.Leave(1, leaving=False))).find(1)


def test_two_who_turn_out_to_be_one_have_one_line_of_scores_that_adds_up():
    scores = Score(1, "Mei", None, 100, 150), Score(2, "New phone", None, -30, -30)
    table = replace(seated_table(FIXED, 0), scores=scores)
    (joined,) = obey(table, c.Rename(Person(2, "Mei", "ox"), formerly=1)).scores
    assert (joined.last_hand, joined.this_hand, joined.total) == (None, 70, 120)
