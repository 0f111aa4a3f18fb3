import pytest

from clubs.actions import members
from clubs.models import AdminAct
from common import broadcast
from tables.live.open_rooms import open_rooms
from tests.support.world import start_hand


@pytest.mark.slow
def test_a_lost_broadcast_is_repaired(live_world, sockets, live_room, monkeypatch):
    ann = sockets(live_room, live_world.ann)
    monkeypatch.setattr(broadcast, "send", lambda *_: None)
    start_hand(live_room)
    ann.in_phase("bet")
    members.moderate(live_world.owner, AdminAct.Kind.BAN, [live_world.ann.pk])

    async def call_the_roll():
        await open_rooms().call_roll()

    sockets.run(call_the_roll)
    assert ann.until(lambda: ann.close_code) == 4403
