import re
from dataclasses import replace

import pytest

from clubs.models import Member
from tables.actions import hosting, players, rooms
from tables.actions.table import run
from tables.engine.hand.moves import Bet
from tables.engine.hand.play import default_move
from tables.engine.hand.state import Phase
from tables.engine.rules import rules_file
from tables.engine.rules.house import BID
from tables.engine.table.commands import Dismiss, Leave, PlayAgain, Ready, SetAway, Start
from tables.models import Notice
from tables.notices import writing
from tables.notices.reading import at_table
from tests.support.engine import FIXED
from tests.support.pages import Browser
from tests.support.sockets import shows, words
from tests.support.world import (
    BULL_5,
    BULL_8,
    NO_BULL,
    move,
    play_hand,
    play_until,
    run_out_the_clock,
    start_hand,
    table_of,
)


def deal_without_bob(world, room):
    for member in world.owner, world.ann:
        run(room.pk, Ready(member.pk, table_of(room).hand_number))
    if not table_of(room).running:
        run(room.pk, Start())
    play_until(room)


def test_someone_who_drops_out_of_a_locked_room_reads_it_all_on_return(live_world, sockets, rig):
    world = live_world
    rig(BULL_8, NO_BULL, BULL_5)
    room = world.room(world.owner, world.ann, world.bob)
    hosting.change_room(room.pk, world.owner.pk, locked=True)
    start_hand(room)
    move(room, world.ann, Bet((10,)))
    run_out_the_clock(room)
    for member in world.owner, world.ann:
        move(
            room,
            member,
            default_move(table_of(room).running, table_of(room).find(member.pk).number),
        )
    run_out_the_clock(room)
    bob = sockets(room, world.bob)
    assert shows(bob, "notices", "The clock bet 10 for you. The clock showed your best hand.")
    assert '"autoplay","on":true' in bob.html["notices"]
    deal_without_bob(world, room)
    assert shows(bob, "notices", "Miss one more hand")
    bob.close()
    for _ in range(3):
        deal_without_bob(world, room)

    home = Browser(world.bob).open("/")
    bob = sockets(room, world.bob)
    for screen in home.text, bob.html["notices"]:
        for line in (
            "you were stood up. 969 chips went to your wallet",
            "While you were away, hand 1: You lost 31, with a fee of 1.",
            "sat out hands 2, 3.",
            "Owner has locked the room",
        ):
            assert line in words(screen)
        assert "one more hand" not in screen
    assert Browser(world.bob).open(room.get_absolute_url()).status == 200
    bob.ask("seen", notices=list(map(int, re.findall(r'data-notice="(\d+)"', bob.html["notices"]))))
    assert bob.until(lambda: not bob.html["notices"])
    assert bob.ask("sit", amount=500)["type"] == "done"


def test_nobody_dismisses_anothers_notice(live_world, sockets):
    room = live_world.room(live_world.ann, live_world.bob)
    hosting.change_room(room.pk, live_world.ann.pk, locked=True)
    sockets(room, live_world.ann).ask("seen", notices=[Notice.objects.get().pk])
    assert Notice.objects.exists()
    Browser(live_world.bob).fill("/", "notices")
    assert not Notice.objects.exists()


def test_new_rules_are_summed_up_until_ready_even_for_someone_on_another_page(live_world, sockets):
    world = live_world
    room = world.room(world.ann, world.bob, rules=replace(FIXED, fee=40))
    for fee in 70, 100:
        rules = replace(FIXED, fee=fee, specials=BID.specials, deck=52)
        hosting.change_rules(room.pk, world.ann.pk, rules)
    assert "Match fee: 40 → 100" in words(Browser(world.bob).open("/").text)
    bob = sockets(room, world.bob)
    summary, detail = map(words, bob.html["notices"].split("<details>"))
    assert "Ann changed the rules: Match fee: 40 → 100" in summary
    assert "Bomb: ×6" in detail
    bob.ask("seen", notices=[Notice.objects.get().pk])
    assert Notice.objects.exists()
    bob.ask("ready", hand=1)
    assert bob.until(lambda: not bob.html["notices"])


def test_a_page_shows_the_newest_few_and_one_tap_dismisses_all_that_it_counted(world):
    def tell(name):
        writing.tell(
            rooms.create(world.ann, FIXED, name).pk, [world.ann.pk], Notice.Kind.LAST_CHANCE
        )

    for number in range(60):
        tell(f"Room-{number}")
    page = (browser := Browser(world.ann)).open("/me/")
    assert re.findall(r"Room-(\d+)", page.text) == ["57", "58", "59"]
    assert "Dismiss all 60 notices" in page.text
    tell("Room-60")
    assert re.findall(r"Room-(\d+)", browser.send(page.form("up_to")).text) == ["60"]


def test_new_rules_elsewhere_hide_no_notice_and_a_room_that_is_shown_is_shown_whole(world):
    first, *others = (rooms.create(world.ann, FIXED, "").pk for _ in range(70))
    writing.tell(first, [world.ann.pk], Notice.Kind.DEBT, taken=500, owed=0)
    stored = rules_file.to_dict(FIXED)
    for room_id in others:
        writing.tell(room_id, [world.ann.pk], Notice.Kind.RULES, old=stored, new=stored)
    for _ in range(2):
        text = Browser(world.ann).open("/me/").text
        assert ("500 that you owed" in text, "Dismiss all" in text) == (True, False)
        writing.tell(first, [world.ann.pk], Notice.Kind.LAST_CHANCE)


def told(member, room):
    return " ".join(str(line) for each in at_table(member.pk, room.pk) for line in each.sentences)


def test_every_notice_and_list_gives_a_hand_the_number_that_the_table_showed(world):
    room = world.room(world.owner, world.ann, world.bob, rules=replace(FIXED, hands=3))
    for _ in range(3):
        play_hand(room)
    run(room.pk, PlayAgain(world.ann.pk, 1))
    start_hand(room)
    while table_of(room).running:
        run_out_the_clock(room)
    deal_without_bob(world, room)
    hosting.command(room.pk, world.owner.pk, Dismiss(world.owner.pk))
    for line in "While you were away, hand 1:", "sat out hand 2.", "Time ran out in hand 1.":
        assert line in told(world.bob, room)
    assert told(world.owner, room).startswith("Hand 2:")
    listed = words(Browser(world.ann).open(f"/clubs/{world.club.pk}/hands/").text)
    assert re.findall(r"Hand (\d)", listed) == ["2", "1", "3", "2", "1"]


@pytest.mark.parametrize("then", ["sits out", "closes the page", "runs out of time"])
def test_nobody_is_said_to_have_been_away_from_a_hand_that_they_played(world, then):
    start_hand(room := world.room(world.owner, world.ann, world.bob))
    play_until(room, Phase.ARRANGE)
    if then == "runs out of time":
        run_out_the_clock(room)
    else:
        move(room, world.bob, default_move(table_of(room).running, 2))
        run(room.pk, SetAway(world.bob.pk, away=then == "closes the page"))
        play_until(room)
    deal_without_bob(world, room)
    assert told(world.bob, room).startswith("Hand 1: You")


def test_someone_who_is_stood_up_in_a_hand_gets_its_result_and_is_not_said_to_have_been_away(world):
    start_hand(room := world.room(world.ann, world.bob))
    hosting.command(room.pk, world.ann.pk, Dismiss(world.bob.pk))
    while table_of(room).running:
        run_out_the_clock(room)
    said = told(world.bob, room)
    assert (said.startswith("Hand 1:"), "stood you up" in said, "away" in said) == (
        True,
        True,
        False,
    )


def test_only_what_happened_to_chips_outlives_a_room(world):
    room = world.room(world.ann, world.bob, rules=replace(FIXED, players=2))
    players.queue(room.pk, world.admin.pk, on=True)
    hosting.change_room(room.pk, world.ann.pk, locked=True)
    hosting.pass_host(room.pk, world.ann.pk, world.bob.pk)
    start_hand(room)
    hosting.close(room.pk, world.bob.pk)
    while table_of(room).running:
        run_out_the_clock(room)
    assert set(Notice.objects.values_list("kind", flat=True)) == {"stood_up", "away"}


def test_no_seat_is_said_to_be_held_for_someone_who_has_left_the_queue(world):
    room = world.room(world.ann, world.admin, rules=replace(FIXED, players=2))
    players.queue(room.pk, world.bob.pk, on=True)
    run(room.pk, Leave(world.admin.pk))
    assert "held for you" in told(world.bob, room)
    players.queue(room.pk, world.bob.pk, on=False)
    assert told(world.bob, room) == ""


def test_an_admin_hears_of_everyone_who_asks_to_join(world):
    room, heard = world.room(), []
    for name in "Cy", "Di", "Ed", "Flo":
        Member.objects.filter(pk=world.join(name).pk).update(status=Member.Status.PENDING)
        writing.tell_of_applicant(world.club)
        heard.append(told(world.admin, room))
    assert heard == [
        "Cy asks to join the club.",
        "Cy, Di ask to join the club.",
        "Cy, Di, Ed ask to join the club.",
        "4 people ask to join the club, among them Di, Ed, Flo.",
    ]


def test_a_switch_is_said_to_be_on_or_off(world):
    room = world.room(world.ann, world.bob)
    hosting.change_rules(room.pk, world.ann.pk, replace(FIXED, clocks=None, triples=True))
    said = words(Browser(world.bob).open("/").text)
    assert "Switched on: Three of a rank make a bull Switched off: Clocks" in said
