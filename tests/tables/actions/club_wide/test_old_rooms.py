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
from tables.actions import chat, hosting, players, rooms
from tables.actions.club_wide.old_rooms import NEW_IN_A_CLUB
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


def put_by_chips(member):
    clubs.change_settings(member.club.members.get(role="owner"), {"scores_only": True})


@pytest.fixture
def short_steps(monkeypatch):
    for name, kind in doing._KINDS.items():
        monkeypatch.setitem(doing._KINDS, name, kind._replace(size=2))


@pytest.mark.parametrize("is_alone", [False, True], ids=["member", "lone owner"])
@pytest.mark.parametrize("work", [merge, delete, limit, put_by_chips])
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


def test_a_new_name_reaches_the_last_room_they_hosted_however_many_the_club_has_opened_since(world):
    (room,) = once_sat_in(1, world.ann)
    for _ in range(NEW_IN_A_CLUB):
        rooms.create(world.owner, FIXED, "")
    before = Room.objects.get(pk=room.pk).revision
    actions.update_profile(world.ann.user, nickname="Anne")
    assert Room.objects.get(pk=room.pk).revision > before


def test_an_older_rooms_title_follows_its_hosts_new_name_when_it_is_opened(world):
    oldest, *_ = once_sat_in(4, world.ann)
    actions.update_profile(world.ann.user, nickname="Anne")
    before = Room.objects.get(pk=oldest.pk).revision
    client_of(world.bob).get(oldest.get_absolute_url())
    assert Room.objects.get(pk=oldest.pk).revision > before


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


def test_scores_only_reaches_every_old_room_and_each_keeps_its_fee(world, sweep):
    made = once_sat_in(6, world.ann)
    put_by_chips(world.ann)
    assert not table_of(made[0]).rules.is_scored
    sweep(1)
    rules = [table_of(room).rules for room in made]
    assert {(each.is_scored, each.fee, each.match_fee) for each in rules} == {(True, FIXED.fee, 0)}


def test_an_open_tab_cannot_sit_in_an_old_room_ahead_of_new_limits(world):
    oldest, *_ = once_sat_in(6, world.ann)
    limit(world.ann)
    players.sit(oldest.pk, world.ann.pk, 200)
    assert table_of(oldest).rules.largest_bet == 20


def test_a_chore_is_kept_once_and_is_nothing_to_another_clubs_rooms(world):
    other = rooms.create(clubs.found(guest("Other"), "Other"), FIXED, "")
    ours, *_ = once_sat_in(6, world.ann)
    for most in 20, 21, 22:
        clubs.change_settings(world.owner, {"largest_bet": most})
    assert Chore.objects.count() == 1
    assert [doing.hurry(room, room.club_id) for room in (other, ours)] == [False, True]


def test_a_name_that_is_logged_before_its_erasure_has_reached_the_room_goes_too(
    world, sweep, short_steps
):
    zelda = members.join(guest("Zelda"), world.club)
    named = rooms.create(world.ann, FIXED, "Zelda birthday")
    once_sat_in(3, world.owner, "Friday")
    delete(zelda)
    hosting.close(named.pk, world.ann.pk)
    sweep(3)
    assert world.club.acts.get(kind=AdminAct.Kind.CLOSE_ROOM).note == "— birthday"


def test_a_room_that_they_were_given_loses_their_name_after_it_has_passed_on(
    world, sweep, short_steps
):
    mei = members.join(guest("梅"), world.club)
    room = world.room(world.ann, mei)
    hosting.pass_host(room.pk, room.host_id, mei.pk)
    hosting.change_rules(room.pk, mei.pk, table_of(room).rules, "梅的牌局")
    once_sat_in(3, world.owner, "Friday")
    delete(mei)
    sweep(3)
    assert Room.objects.get(pk=room.pk).name == "—的牌局"


def test_someone_who_is_deleted_leaves_the_queue_of_a_room_that_has_emptied(world):
    zelda = members.join(guest("Zelda"), world.club)
    room = world.room(world.ann, world.bob, rules=replace(FIXED, players=2))
    players.queue(room.pk, zelda.pk, on=True)
    for member in world.ann, world.bob:
        run(room.pk, Leave(member.pk))
    delete(zelda)
    assert table_of(room).queue == ()
