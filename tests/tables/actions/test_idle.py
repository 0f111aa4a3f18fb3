from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from tables import jobs
from tables.actions import idle
from tables.models import Room
from tests.support.clubs import status_after_joining
from tests.support.engine import FIXED
from tests.support.pages import Browser
from tests.support.world import assert_clean_audit, post_charges, start_hand, table_of, wallet


def test_a_command_from_a_page_left_open_counts_as_use_of_the_room(live_world, sockets):
    room = live_world.room()
    Room.objects.update(used_at=timezone.now() - timedelta(weeks=3))
    assert sockets(room, live_world.ann).ask("sit", amount=500)["type"] == "done"
    assert idle.due() == set()


@pytest.mark.parametrize("is_in_a_hand", [False, True])
def test_after_two_idle_weeks_stacks_go_back_and_the_link_waits_for_a_member(
    world, time_machine, is_in_a_hand
):
    room = world.room(world.owner, world.ann, rules=replace(FIXED, clocks=None, fee=0))
    if is_in_a_hand:
        start_hand(room)
    time_machine.move_to(room.created_at + timedelta(days=13, hours=23))
    assert (idle.due(), status_after_joining(room.get_absolute_url(), "Early")) == (set(), "active")
    Room.objects.update(used_at=room.used_at)  # As if they had not come.
    time_machine.shift(timedelta(hours=2))
    assert idle.due() == {room.pk}
    jobs.vacate_room(room.pk)
    assert (table_of(room).seats, room.hands.count()) == ((), is_in_a_hand)
    assert wallet(world.owner) + wallet(world.ann) == 20_000
    post_charges(world.club)
    assert_clean_audit()
    assert status_after_joining(room.get_absolute_url(), "Late") == "pending"
    ann = Browser(world.ann)
    assert "Nobody used the room for two weeks" in ann.open("/").text
    ann.open(room.get_absolute_url())
    assert status_after_joining(room.get_absolute_url(), "Later") == "active"


def test_a_room_that_is_opened_just_before_the_job_keeps_its_seats(world, time_machine):
    room = world.room(world.ann)
    time_machine.move_to(room.created_at + timedelta(weeks=3))
    Browser(world.ann).open(room.get_absolute_url())
    jobs.vacate_room(room.pk)
    assert table_of(room).find(world.ann.pk).stack == 1000
