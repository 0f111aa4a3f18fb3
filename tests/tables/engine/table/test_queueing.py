from dataclasses import replace

import pytest

from tables.engine import views
from tables.engine.errors import Illegal
from tables.engine.rules.house import HOME
from tables.engine.table import commands as c
from tables.engine.table.state import Person
from tests.support.engine import FIXED, all_ready, expire, in_person, members, obey, seated_table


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


def with_bots(people, bots):
    table = seated_table(replace(FIXED, players=people + bots), people)
    return obey(table, *(c.Sit(Person(20 + n, "", "0", is_bot=True), 1000) for n in range(bots)))


def test_one_bot_gives_way_to_each_person_who_waits_and_nobody_else_does():
    table = obey(with_bots(1, 2), c.Queue(7, True))
    assert (members(table), bool(table.queue[0].held_until)) == ([0, 20], True)
    table = obey(table, c.Tick(), c.Queue(8, True), c.Queue(9, True))
    assert members(table) == [0]
    assert [bool(each.held_until) for each in table.queue] == [True, True, False]


@pytest.mark.parametrize(("still_waits", "seated"), [(True, [0]), (False, [0, 20])])
def test_a_bot_plays_its_hand_out_and_stays_if_nobody_waits_by_then(still_waits, seated):
    table = obey(all_ready(with_bots(1, 1)), c.Queue(7, True))
    assert members(table) == [0, 20]
    assert members(in_person(obey(table, c.Queue(7, still_waits)))) == seated


def test_everyone_sees_who_waits_by_their_present_names():
    waiting = (c.Queue(n, True, Person(n, name, "0")) for n, name in ((8, "Di"), (7, "Cy")))
    table = obey(with_bots(2, 0), *waiting, c.Rename(Person(7, "Cyrus", "0")))
    assert [person.name for person in views.public(table).queue] == ["Di", "Cyrus"]
