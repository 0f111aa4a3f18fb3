import pytest

from tables.engine.hand.moves import Bet, Show
from tables.history.statistics import normal_range, statistics
from tests.support.world import (
    BULL_5,
    BULL_8,
    move,
    play_until,
    start_hand,
)


def test_statistics_count_roles_opponents_classes_and_missed_bulls(world, hands, rig):
    rig(BULL_5, BULL_8)
    room = hands[0].room
    start_hand(room)
    move(room, world.bob, Bet((20,)))
    move(room, world.bob, Show(()))
    play_until(room)
    stats = statistics(world.bob)
    assert [net for _, net in stats.curve] == [-30, -20, -40]
    assert [(other, count.hands, count.wins, count.chips) for other, count in stats.versus] == [
        (world.ann, 3, 1, -40)
    ]
    assert stats.recent == [0, -30, -20, -40], "the void hand is not among them"
    assert list(stats.roles) == ["player"]
    assert {row.hand_class: row.dealt for row in stats.frequencies if row.dealt} == {
        "bull_5": 2,
        "bull_8": 1,
    }
    assert stats.frequencies[0].expected == pytest.approx(3 * 1041288 / 3162510)
    assert [(count.key, count.chips) for count in stats.missed] == [("bull_8", 20 + 60)]


@pytest.mark.parametrize(
    ("trials", "chance", "expected"),
    [(100, 0.5, (40, 60)), (10, 0.001, (0, 0)), (1000, 0.001, (0, 3)), (1, 0.3, (0, 1))],
)
def test_the_range_that_chance_allows_is_the_binomials(trials, chance, expected):
    assert normal_range(trials, chance) == expected
