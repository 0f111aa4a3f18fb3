from dataclasses import replace

from tables.engine.hand.moves import Bet
from tables.engine.rules.house import CLASSIC, BankerMode
from tables.models import Count
from tests.support.world import BULL_5, BULL_8, move, play_until, start_hand


def test_two_spots_of_one_class_are_both_counted(world, rig):
    rig(BULL_8, BULL_5, "KD QD JD 2D 3D")
    room = world.room(world.ann, world.bob, rules=replace(CLASSIC, banker=BankerMode.FIXED))
    start_hand(room)
    move(room, world.bob, Bet((10, 10)))
    play_until(room)
    assert world.bob.counts.get(topic=Count.Topic.DEALT).hands == 2
