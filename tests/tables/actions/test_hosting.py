import time
from dataclasses import replace

import pytest

from clubs.actions import members
from clubs.models import Account, AdminAct
from common.errors import Forbidden, Refused
from tables.actions import hosting, players
from tables.engine.rules.house import PARTY
from tables.engine.table.commands import Dismiss, PlayAgain
from tables.live.viewer import read_room
from tables.models import ChatLine
from tests.support.engine import FIXED
from tests.support.forms import form_data
from tests.support.pages import Browser
from tests.support.sockets import shows
from tests.support.world import (
    assert_clean_audit,
    client_of,
    play_hand,
    play_until,
    run_out_the_clock,
    start_hand,
    table_of,
    wallet,
)


def test_once_the_host_has_been_gone_a_while_someone_seated_runs_the_table(live_world, sockets):
    room = live_world.room(live_world.ann, live_world.bob)
    ann, bob = sockets(room, live_world.ann), sockets(room, live_world.bob)
    assert "Host" in bob.html["who-0"]
    ann.ask("pause", on=True)
    left_at = time.time()
    ann.close()
    assert shows(bob, "state-0", "Away")
    assert left_at <= table_of(room).due_at - 30 <= time.time()
    assert bob.ask("pause", on=False)["type"] == "refused"
    run_out_the_clock(room)
    assert shows(bob, "prompt", "Resume")
    assert bob.ask("pause", on=False)["type"] == "done"
    assert shows(bob, "notices", "You are the host now.")
    assert bob.until(lambda: "Host" in bob.html["who-1"] and "Host" not in bob.html["who-0"])
    assert shows(sockets(room, live_world.ann), "notices", "Bob is the host now.")


def test_a_close_reaches_every_screen_and_returns_the_stacks_with_no_clocks(live_world, sockets):
    world = live_world
    room = world.room(world.ann, world.bob, rules=replace(FIXED, clocks=None))
    bob, tv = sockets(room, world.bob), sockets(room, world.admin, query="tv=1")
    start_hand(room)
    hosting.close(room.pk, world.ann.pk)
    assert shows(bob, "notices", "It closes after this hand.")
    assert bob.until(lambda: " disabled" in bob.html["chips"])
    assert "Stay after all" not in bob.html["exit"]
    while table_of(room).running:
        run_out_the_clock(room)
    assert shows(tv, "info", "This room is closed.")
    assert (tv.update["table"]["closed"], wallet(world.ann) + wallet(world.bob)) == (True, 19_998)
    assert shows(bob, "notices", "The room has closed.")
    assert_clean_audit()


def test_the_host_chooses_a_bots_strength(world):
    room = world.room(world.ann, rules=PARTY)
    hosting.add_bot(room.pk, world.ann.pk)
    hosting.add_bot(room.pk, world.ann.pk, is_strong=True)
    assert [seat.person.is_strong for seat in table_of(room).seats] == [False, False, True]


pytestmark = pytest.mark.django_db


def test_a_bot_is_funded_by_the_pool_and_its_chips_go_back(world):
    room, pool = world.room(), Account.objects.filter(kind="pool")
    before = pool.get().balance
    hosting.add_bot(room.pk, world.owner.pk)
    assert pool.get().balance == before - 2000
    hosting.command(room.pk, world.owner.pk, Dismiss(table_of(room).seats[0].person.member))
    assert pool.get().balance == before


def test_closing_a_room_lets_the_hand_end_and_sends_stacks_home(world):
    room = world.room(world.ann, world.bob)
    start_hand(room)
    hosting.close(room.pk, world.ann.pk)
    play_until(room)
    assert (table_of(room).seats, wallet(world.ann) + wallet(world.bob)) == ((), 19_998)
    with pytest.raises(Refused, match="closed"):
        players.sit(room.pk, world.ann.pk, 500)
    assert_clean_audit()


def test_a_locked_room_keeps_its_players_and_takes_no_more(world, client):
    room = world.room(world.owner, world.ann)
    hosting.change_room(room.pk, world.owner.pk, locked=True)
    statuses = [
        who.get(room.get_absolute_url()).status_code
        for who in (client_of(world.ann), client_of(world.bob), client)
    ]
    assert statuses == [200, 403, 403]
    with pytest.raises(Refused, match="locked"):
        players.sit(room.pk, world.bob.pk, 500)


def test_the_host_role_can_be_passed_on(world):
    room = world.room(world.ann, world.bob)
    hosting.pass_host(room.pk, world.ann.pk, world.bob.pk)
    hosting.add_bot(room.pk, world.bob.pk)
    with pytest.raises(Refused, match="Only the host"):
        hosting.add_bot(room.pk, world.ann.pk)


def test_a_rule_change_is_told_to_the_table_and_logged_with_both_values(world):
    room = world.room(world.ann)
    client_of(world.ann).post(
        f"{room.get_absolute_url()}rules/", form_data(table_of(room).rules, fee=5, apply=1)
    )
    assert (
        ChatLine.objects.get().changes
        == AdminAct.objects.get(kind="rules").changes
        == [["Match fee", "1", "5"]]
    )


def test_a_muted_host_cannot_write_to_the_table_by_renaming_it(world):
    room = world.room(world.ann)
    members.moderate(world.owner, AdminAct.Kind.MUTE, [world.ann.pk])
    with pytest.raises(Forbidden, match="cannot rename a room"):
        hosting.change_rules(room.pk, world.ann.pk, FIXED, "BOB CHEATS")
    hosting.change_rules(room.pk, world.ann.pk, replace(FIXED, fee=2), "")
    room.refresh_from_db()
    assert (room.name, table_of(room).rules.fee) == ("", 2)


def test_a_lock_sends_away_those_in_the_queue_whom_it_shuts_out(world):
    late = world.join("Late")
    room = world.room(world.ann, world.bob, rules=replace(FIXED, players=2))
    for member in late, world.admin:
        players.queue(room.pk, member.pk, on=True)
    hosting.change_room(room.pk, world.ann.pk, locked=True)
    hosting.command(room.pk, world.ann.pk, Dismiss(world.bob.pk))
    assert "no longer in its queue" in Browser(late).open(room.get_absolute_url()).text
    with pytest.raises(Forbidden, match="locked"):
        players.queue(room.pk, late.pk, on=True)
    players.sit(room.pk, world.admin.pk, 500)


def test_someone_who_leaves_the_club_leaves_its_queues(world):
    room = world.room(world.ann, world.admin, rules=replace(FIXED, players=2))
    players.queue(room.pk, world.bob.pk, on=True)
    members.moderate(world.owner, AdminAct.Kind.BAN, [world.bob.pk])
    assert table_of(room).queue == ()


def test_the_calls_link_lasts_until_it_is_taken_away_or_the_room_closes(world):
    def link():
        return read_room(room.pk)[1].call_link

    room, call = world.room(world.ann, world.bob, rules=replace(FIXED, hands=1)), "https://a.org/1"
    hosting.set_call_link(room.pk, world.ann.pk, f"Join us: {call}")
    play_hand(room)
    hosting.command(room.pk, world.ann.pk, PlayAgain(world.ann.pk, 1))
    with pytest.raises(Refused, match="https"):
        hosting.set_call_link(room.pk, world.ann.pk, "123 456")
    assert link() == call
    members.moderate(world.owner, AdminAct.Kind.MUTE, [world.ann.pk])
    with pytest.raises(Forbidden, match="muted"):
        hosting.set_call_link(room.pk, world.ann.pk, call)
    hosting.set_call_link(room.pk, world.ann.pk, " ")
    assert link() == ""
    hosting.set_call_link(room.pk, world.admin.pk, call)
    hosting.close(room.pk, world.ann.pk)
    assert link() == ""
