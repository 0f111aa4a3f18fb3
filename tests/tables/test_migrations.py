"""The data migrations whose cases the releases' own data does not hold."""

import json
from dataclasses import replace
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from accounts.models import User
from tables.actions import players
from tables.actions.table import run
from tables.engine.table.commands import Leave, PlayAgain
from tables.models import Hand, Room, Sitting
from tests.support.engine import FIXED
from tests.support.world import BULL_5, NO_BULL, play_hand, start_hand, table_of


def migrate(name):
    for operation in import_module(f"tables.migrations.{name}").Migration.operations:
        operation.code(apps, connection.schema_editor())


def test_only_an_open_rooms_lettered_code_is_replaced(world):
    lettered, digits, closed = world.room(), world.room(), world.room()
    Room.objects.filter(pk=lettered.pk).update(code="234567")
    Room.objects.filter(pk=closed.pk).update(code=None)
    migrate("0011_codes_of_digits")
    new, *others = Room.objects.order_by("pk").values_list("code", flat=True)
    assert (len(new), new.isdigit(), others) == (9, True, [digits.code, None])


@pytest.mark.parametrize("length", [1, 2])
def test_a_sitting_that_ended_under_the_first_release_gets_its_final_scores(world, length):
    play_hand(room := world.room(world.ann, world.bob, rules=replace(FIXED, hands=length)))
    marked, state = table_of(room), json.loads(Room.objects.get().state)
    for later in "is_last_hand", "final", "final_sitting":
        del state[later]
    Room.objects.update(state=json.dumps(state))
    migrate("0012_mark_ended_sittings")
    assert table_of(room) == marked
    if length == 1:
        run(room.pk, PlayAgain(world.ann.pk, 1))
        assert table_of(room).final == marked.scores != ()


def test_stored_hands_get_the_numbers_that_the_table_showed_and_ties_their_crowns(world, rig):
    rig(NO_BULL, BULL_5, "KD QD JD 2D 3D")
    room = world.room(world.owner, world.ann, world.bob, rules=replace(FIXED, hands=2))
    for sitting in 1, 2:
        play_hand(room)
        start_hand(room)
        players.force_quit(room.pk, world.bob.pk, table_of(room).hand_number, 10**6)
        players.sit(room.pk, world.bob.pk, 1000)
        play_hand(room)
        run(room.pk, PlayAgain(world.ann.pk, sitting))
    hands = Hand.objects.order_by("pk")
    assert [hand.shown_number for hand in hands.all()] == [1, 2, 2] * 2
    hands.update(in_sitting=None)
    Sitting.objects.update(tied=[])
    migrate("0016_number_hands_and_share_crowns")
    assert [hand.shown_number for hand in hands.all()] == [1, 2, 2] * 2
    assert [sitting.winners for sitting in Sitting.objects.all()] == [[world.ann, world.bob]] * 2


def test_an_erased_name_that_was_waiting_for_the_job_still_goes(world, sweep):
    play_hand(room := world.room(world.ann, world.bob))
    run(room.pk, Leave(world.bob.pk))
    User.objects.filter(pk=world.bob.user_id).update(kind=User.Kind.DELETED)
    migrate("0019_chores_for_stale_rooms")
    assert "Bob" in Room.objects.get().state
    sweep(1)
    assert "Bob" not in Room.objects.get().state
