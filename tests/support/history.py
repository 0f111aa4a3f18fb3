import pytest

from tables.actions import players
from tables.models import Hand
from tests.support.world import (
    BULL_5,
    BULL_8,
    NO_BULL,
    play_hand,
    start_hand,
)


@pytest.fixture
def hands(world, rig, time_machine):
    """Ann banks against Bob and wins, then loses a day later; then Bob quits against Admin."""
    time_machine.move_to("2030-01-01 12:00+00:00")
    room = world.room(world.ann, world.bob)
    for dealt in (BULL_8, BULL_5), (NO_BULL, BULL_5):
        rig(*dealt)
        play_hand(room)
        time_machine.shift(86_400)
    other = world.room(world.admin, world.bob)
    start_hand(other)
    players.force_quit(other.pk, world.bob.pk, 1, 501)
    return list(Hand.objects.order_by("pk"))
