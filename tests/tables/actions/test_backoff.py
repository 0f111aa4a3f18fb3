import time

import pytest

from tables.actions import clocks
from tables.engine.hand.state import Phase
from tables.models import Room
from tests.support.world import (
    start_hand,
    table_of,
)


@pytest.fixture
def room(world, sweep):
    start_hand(room := world.room(world.ann, world.bob))
    return room


def test_a_room_whose_job_fails_is_tried_less_and_less_often_but_not_given_up(
    room, sweep, monkeypatch
):
    state, tries, tick = Room.objects.get(pk=room.pk).state, [], clocks.tick
    monkeypatch.setattr(clocks, "tick", lambda *job: tries.append(time.time()) or tick(*job))
    Room.objects.filter(pk=room.pk).update(state="{", due_at=0)
    sweep(125)
    assert [round(at - tries[0]) for at in tries] == [0, 1, 3, 7, 15, 31, 63, 123]
    Room.objects.filter(pk=room.pk).update(state=state)
    sweep(60)
    assert table_of(room).phase is Phase.ARRANGE
