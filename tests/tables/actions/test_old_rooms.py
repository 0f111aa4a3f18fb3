from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import actions
from clubs.actions import clubs, endings, members
from clubs.authority import log
from clubs.models import AdminAct, Member
from common.chores import doing
from common.chores.models import Chore
from tables.actions import chat, players, rooms
from tables.actions.table import run
from tables.engine.table.commands import Leave, Queue
from tables.models import ChatLine, Participation, Room
from tests.support.engine import FIXED
from tests.support.world import assert_clean_audit, client_of, guest, play_hand, table_of


def once_sat_in(count, member, name=""):
    """Rooms that they opened, sat in and left."""
    made = [rooms.create(member, FIXED, name) for _ in range(count)]
    for room in made:
        players.sit(room.pk, member.pk, 200)
        run(room.pk, Leave(member.pk))
    return made


def merge(member):
    actions.absorb_guest(member.user, members.join(guest("Phone"), member.club).user)


def delete(member):
    actions.delete_account(member.user)


def limit(member):
    clubs.change_settings(member.club.members.get(role="owner"), {"largest_bet": 20})


@pytest.fixture
def short_steps(monkeypatch):
    for name, kind in doing._KINDS.items():
        monkeypatch.setitem(doing._KINDS, name, kind._replace(size=2))


@pytest.mark.parametrize("is_alone", [False, True], ids=["member", "lone owner"])
@pytest.mark.parametrize("work", [merge, delete, limit])
def test_it_takes_as_many_statements_for_forty_old_rooms_as_for_ten(db, work, is_alone):
    counts = []
    for name, count in ("Zelda", 10), ("Sheik", 40):
        user = guest(name)
        owner = clubs.found(user if is_alone else guest("Owner"), "Ours")
        member = members.join(user, owner.club)
        once_sat_in(count, member, f"{name} night")
        with CaptureQueriesContext(connection) as queries:
            work(member)
        counts.append(sum("tables_" in query["sql"] for query in queries))
    assert counts[0] == counts[1]


def test_the_job_takes_a_deleted_name_out_of_every_old_room(world, sweep):
    zelda = members.join(guest("Zelda"), world.club)
    once_sat_in(30, zelda, "Zelda night")
    delete(zelda)
    assert set(Room.objects.values_list("name", "host")) == {("— night", world.owner.pk)}
    assert Room.objects.filter(state__contains="Zelda").count() == 28
    sweep(1.5)
    assert not Room.objects.filter(state__contains="Zelda").exists()
    assert not Chore.objects.exists()


def test_a_merged_members_old_score_follows_them_by_the_job_or_when_the_room_is_opened(
    world, sweep
):
    played = [world.room(world.ann, world.bob) for _ in "12"]
    for room in played:
        play_hand(room)
        for member in world.ann, world.bob:
            run(room.pk, Leave(member.pk))
    scores = [table_of(room).score_of(world.ann.pk) for room in played]
    once_sat_in(5, world.ann)
    merge(world.ann)
    kept = Member.objects.get(user=world.ann.user)
    assert (kept != world.ann, Room.objects.exclude(host=kept).exists()) == (True, False)
    client_of(kept).get(played[0].get_absolute_url())
    assert [table_of(room).score_of(kept.pk) for room in played] == [scores[0], 0]
    sweep(1)
    assert [table_of(room).score_of(kept.pk) for room in played] == scores
    assert_clean_audit()


def test_a_deleted_clubs_rooms_lose_their_codes_at_once_and_are_then_closed(db, sweep):
    owner = clubs.found(guest("Zelda"), "Mine")
    made = once_sat_in(8, owner)
    delete(owner)
    assert not Room.objects.exclude(code=None).exists()
    sweep(1)
    assert [table_of(room).closed for room in made] == [True] * 8


def test_a_guest_who_queued_behind_their_own_seat_leaves_the_queue_on_signing_in(world):
    room = world.room(world.ann, world.bob, rules=replace(FIXED, players=2))
    phone = members.join(guest("Phone"), world.club)
    for member in phone, world.admin:
        run(room.pk, Queue(member.pk, on=True))
    actions.absorb_guest(world.ann.user, phone.user)
    assert [waiting.member for waiting in table_of(room).queue] == [world.admin.pk]


def test_new_limits_reach_every_old_room_and_one_that_is_opened_first(world, sweep):
    made = once_sat_in(8, world.ann)
    limit(world.ann)
    client_of(world.ann).get(made[1].get_absolute_url())
    before = FIXED.largest_bet
    assert [table_of(room).rules.largest_bet for room in made[:3]] == [before, 20, before]
    sweep(1)
    assert {table_of(room).rules.largest_bet for room in made} == {20}
    assert world.club.acts.filter(kind=AdminAct.Kind.RULES).count() == 8


def test_chores_finish_a_merge_and_then_a_deletion_that_overtakes_it(world, sweep, short_steps):
    zelda = members.join(guest("Zelda"), world.club)
    played = world.room(zelda, world.bob)
    for _ in range(5):
        play_hand(played)
    run(played.pk, Leave(zelda.pk))
    for room in once_sat_in(7, zelda, "Zelda night"):
        chat.say(room.pk, zelda.pk, "Hello")
        log(zelda, AdminAct.Kind.CLOSE_ROOM, note=room.name)
    merge(zelda)
    kept = Member.objects.get(user=zelda.user)
    assert Participation.objects.filter(member=kept).count() == 2
    delete(kept)
    sweep(8)
    assert not Chore.objects.exists()
    assert Participation.objects.filter(member=kept).count() == 5
    assert set(Room.objects.exclude(pk=played.pk).values_list("name", "host")) == {
        ("— night", world.owner.pk)
    }
    assert not Room.objects.filter(state__contains="Zelda").exists()
    assert not AdminAct.objects.filter(note__contains="Zelda").exists()
    assert not ChatLine.objects.exists()


def test_chores_finish_deleting_a_club(world, sweep, short_steps):
    for room in (made := once_sat_in(7, world.ann, "Ours")):
        chat.say(room.pk, world.ann.pk, "Hello")
        log(world.ann, AdminAct.Kind.CLOSE_ROOM, note=room.name)
    endings.delete_club(world.owner)
    sweep(2)
    assert set(Room.objects.values_list("name", "code")) == {("", None)}
    assert all(table_of(room).closed for room in made)
    assert not any(model.objects.exists() for model in (ChatLine, AdminAct, Chore))
