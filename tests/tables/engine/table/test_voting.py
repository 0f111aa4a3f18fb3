import pytest

from tables.engine.errors import Illegal
from tables.engine.table import commands as c
from tests.support.engine import FIXED, all_ready, expire, in_person, obey, seated_table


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
