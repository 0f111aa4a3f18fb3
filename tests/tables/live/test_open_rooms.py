import asyncio
import json
import threading
from itertools import count

import pytest

from clubs.actions import members
from clubs.models import AdminAct
from common import broadcast
from tables.actions import chat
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


def test_one_persons_tabs_share_a_reading_but_not_one_that_has_begun(sockets, monkeypatch):
    has_begun, may_end, readings = threading.Event(), threading.Event(), count(1)

    def read_viewer(member_id, room_id):
        number = next(readings)
        has_begun.set()
        may_end.wait(5)
        return number

    async def ask():
        tabs = asyncio.gather(*(open_rooms().viewer(1, 1) for _ in range(30)))
        await asyncio.to_thread(has_begun.wait, 5)
        later = asyncio.create_task(open_rooms().viewer(1, 1))
        await asyncio.sleep(0)
        may_end.set()
        return await tabs, await later

    monkeypatch.setattr("tables.live.open_rooms.read_viewer", read_viewer)
    assert sockets.run(ask) == ([1] * 30, 2)


@pytest.mark.slow
def test_a_command_waits_for_that_persons_turn_and_for_nobody_elses(live_world, sockets, live_room):
    ann, bob = (sockets(live_room, who) for who in (live_world.ann, live_world.bob))
    ann.in_phase("ready")

    async def take_her_turn():
        await open_rooms().turns[live_world.ann.user_id].acquire()

    async def give_it_back():
        open_rooms().turns[live_world.ann.user_id].release()

    sockets.run(take_her_turn)
    ann.send(json.dumps({"type": "chat", "text": "first", "id": 1}))
    bob.ask("chat", text="second")
    sockets.run(give_it_back)
    ann.next("done")
    assert [line["text"] for line in chat.recent(live_room.pk)] == ["second", "first"]
