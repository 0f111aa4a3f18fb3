import json
from dataclasses import replace

import pytest
from django.utils import timezone

from clubs.actions import members
from clubs.models import AdminAct
from common.errors import TooOften
from tables.actions import chat, hosting
from tables.models import ChatLine
from tests.support.engine import FIXED


def test_a_repeated_friend_request_is_one_notice_and_a_muted_members_is_none(live_world, sockets):
    world = live_world
    room = world.room(world.ann, world.bob, world.admin)
    members.moderate(world.owner, AdminAct.Kind.MUTE, [world.bob.pk])
    ann, bob, admin = (sockets(room, each) for each in (world.ann, world.bob, world.admin))
    for asker in (bob, admin) * 3:
        assert asker.ask("befriend", target=world.ann.pk)["type"] == "done"
    admin.ask("chat", text="That is all.")
    ann.until(lambda: "That is all." in str(ann.received))
    told = [message["text"] for message in ann.received if message["type"] == "notice"]
    assert told == ["Admin asked to be your friend. Tap their seat to accept."]


def test_changing_the_rules_is_held_to_the_chats_limit_and_its_mutes(world, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    members.moderate(world.owner, AdminAct.Kind.MUTE, [world.bob.pk])
    for host, lines in (world.bob, 0), (world.ann, 8):
        room = world.room(host)
        for fee in range(2, 20):
            hosting.change_rules(room.pk, host.pk, replace(FIXED, fee=fee))
        assert room.chat.count() == lines


def test_a_muted_member_who_is_made_the_owner_can_speak(world):
    members.moderate(world.owner, AdminAct.Kind.MUTE, [world.bob.pk])
    members.hand_over(world.owner, world.bob.pk)
    world.bob.refresh_from_db()
    assert (world.bob.is_owner, world.bob.muted) == (True, False)


def test_chat_stays_text_survives_a_reload_and_is_limited(
    live_world, sockets, live_room, time_machine
):
    time_machine.move_to("2027-01-01 00:00:01+00:00", tick=False)
    ann = sockets(live_room, live_world.ann)
    for text, outcome in (
        ("<b>😀</b>", "done"),
        ("x" * 121, "refused"),
        ("a\0", "refused"),
        ("\ud800", "refused"),
    ):
        assert ann.ask("chat", text=text)["type"] == outcome
    bob = sockets(live_room, live_world.bob)
    assert bob.until(lambda: "&lt;b&gt;😀" in json.dumps(bob.received, ensure_ascii=False))
    assert [ann.ask("chat", text="hi")["type"] for _ in range(8)] == ["done"] * 7 + ["refused"]
    members.moderate(live_world.admin, AdminAct.Kind.MUTE, [live_world.bob.pk])
    assert "muted" in bob.ask("gesture", target=live_world.ann.pk, kind="egg")["text"]


pytestmark = pytest.mark.django_db


def test_a_room_keeps_its_last_fifty_lines_of_chat(world, time_machine):
    room, other = world.room(world.ann), world.room(world.bob)
    chat.say(other.pk, world.bob.pk, "elsewhere")
    for number in range(52):
        time_machine.move_to(2e9 + 10 * number)
        chat.say(room.pk, world.ann.pk, str(number))
    kept = ChatLine.objects.order_by("pk").values_list("text", flat=True)
    assert list(kept) == ["elsewhere", *map(str, range(2, 52))]


def test_what_is_thrown_counts_against_the_chats_limit(world, time_machine):
    time_machine.move_to("2027-01-01 00:00:01+00:00", tick=False)
    room = world.room(world.ann, world.bob)
    for kind in ("egg", "rose", "tea") * 2 + ("egg",):
        chat.gesture(room.pk, world.ann.pk, world.bob.pk, kind)
    chat.say(room.pk, world.ann.pk, "Sorry!")
    with pytest.raises(TooOften):
        chat.gesture(room.pk, world.ann.pk, world.bob.pk, "egg")
