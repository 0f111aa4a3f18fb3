"""What a mute silences, and what a socket does for a room's door."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from clubs.actions import members
from clubs.models import AdminAct
from tables.actions import hosting, idle
from tables.models import Room
from tests.support.world import FIXED, guest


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


def test_an_admin_at_a_table_lets_an_applicant_in_with_one_tap(live_world, sockets):
    admin = sockets(live_world.room(live_world.ann), live_world.admin)
    asking = members.join(guest("Grandma"), live_world.club, asks=True)
    admin.until(lambda: "Grandma asks to join" in admin.html["notices"])
    assert f'{{"type":"approve","target":{asking.pk}}}' in admin.html["notices"]
    assert admin.ask("approve", target=asking.pk)["text"] == "They are in the club now."
    admin.until(lambda: not admin.html["notices"].strip())
    assert admin.ask("approve", target=asking.pk)["text"] == "That person is no longer waiting."


def test_a_command_from_a_page_left_open_counts_as_use_of_the_room(live_world, sockets):
    room = live_world.room()
    Room.objects.update(used_at=timezone.now() - timedelta(weeks=3))
    assert sockets(room, live_world.ann).ask("sit", amount=500)["type"] == "done"
    assert idle.due() == set()
