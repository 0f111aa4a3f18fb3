import time

import pytest
from django.core.cache import cache

from clubs.models import Charge
from tables.actions import outages
from tables.engine.hand.state import Phase
from tables.models import Room
from tests.support.world import play_hand, start_hand, table_of


def test_the_sweep_ends_clocks_and_posts_fees(world, sweep):
    room = world.room(world.ann, world.bob)
    start_hand(room)
    sweep(14.5)
    assert table_of(room).phase is Phase.BET
    sweep(22)
    assert (table_of(room).hand.phase, Charge.objects.count()) == (Phase.COMPLETED, 0)


@pytest.mark.parametrize("seconds", [10, 600])
def test_after_an_outage_a_running_hand_gets_a_fresh_clock(world, sweep, time_machine, seconds):
    room = world.room(world.ann, world.bob)
    start_hand(room)
    time_machine.shift(seconds)
    sweep(0.5)
    assert (table_of(room).phase, table_of(room).deadline) == (Phase.BET, time.time() + 15)


def test_no_clock_ends_while_every_web_server_is_down(world, sweep, settings):
    settings.SCALE_OUT = True
    room = world.room(world.ann, world.bob)
    start_hand(room)
    sweep(30)
    outages.note(outages.Sign.WEB_IS_UP)
    sweep(0.5)
    assert (table_of(room).phase, table_of(room).deadline) == (Phase.BET, time.time() + 15)


def test_a_broken_table_stops_neither_the_others_nor_the_sweep(world, sweep):
    broken, sound = world.room(world.owner, world.admin), world.room(world.ann, world.bob)
    play_hand(sound)
    for room in broken, sound:
        start_hand(room)
    Room.objects.filter(pk=broken.pk).update(state="{")
    cache.clear()
    sweep(16)
    assert (table_of(sound).phase, Charge.objects.count()) == (Phase.ARRANGE, 0)
