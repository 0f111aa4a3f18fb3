from dataclasses import replace

import pytest

from tables.engine.errors import Illegal
from tables.engine.rules.house import HOME
from tables.engine.table import commands as c
from tables.engine.table.state import Person
from tests.support.engine import expire, obey, seated_table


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
