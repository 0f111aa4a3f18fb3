import hashlib

import pytest

from tables.nights import draw
from tables.nights.board import board
from tests.support.nights import (
    begin_night,
    plan_night,
    play_round,
    seated,
)
from tests.support.world import (
    client_of,
)


@pytest.mark.parametrize("seats", range(3, 11))
def test_tables_are_few_and_even_and_nobody_is_alone(seats):
    for count in range(2, 60):
        tables = draw.tables(range(count), seats)
        sizes = [len(table) for table in tables]
        assert [member for table in tables for member in table] == list(range(count))
        assert 2 <= min(sizes) <= max(sizes) <= min(seats, min(sizes) + 1)
        assert (len(tables) - 1) * seats < count


def test_the_first_draw_follows_from_the_seed_that_was_sealed_and_the_next_from_standing(world):
    people = [world.join(f"P{n}") for n in range(7)]
    night = plan_night(world.owner)
    before = client_of(world.ann).get(night.get_absolute_url()).text
    assert hashlib.sha256(night.seed.encode()).hexdigest() in before
    assert night.seed not in before
    tables = [seated(room) for room in begin_night(night, *people)]
    assert night.seed in client_of(world.ann).get(night.get_absolute_url()).text
    lots = {hashlib.sha256(f"{night.seed}:{p.pk}".encode()).hexdigest(): p.pk for p in people}
    order = [lots[lot] for lot in sorted(lots)]
    assert tables == [order[:4], order[4:]]

    play_round(night)
    leaders = [row.member.pk for row in board(night, world.ann).rows]
    tables = [seated(room) for room in begin_night(night, world.ann)]
    assert tables == [leaders[:4], [*leaders[4:], world.ann.pk]]
