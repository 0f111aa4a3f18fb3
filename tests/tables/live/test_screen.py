"""What each screen is told, live and on return."""

import re
import time
from dataclasses import replace

import pytest

from clubs.models import Task
from clubs.rewards import luck, tasks
from tables import jobs
from tables.actions import hosting, outages, players
from tables.actions.table import run
from tables.engine.hand.moves import Bet, Luck
from tables.engine.hand.play import default_move
from tables.engine.hand.state import Phase
from tables.engine.rules.house import BID
from tables.engine.table.commands import Ready, Start
from tables.models import Notice
from tests.support.pages import Browser
from tests.support.world import (
    BULL_5,
    BULL_8,
    FIXED,
    NO_BULL,
    assert_clean_audit,
    move,
    play_hand,
    play_until,
    run_out_the_clock,
    start_hand,
    table_of,
    wallet,
)


def words(html):
    return " ".join(re.sub("<[^>]*>", "", html.replace("</p>", " ")).split())


def shows(socket, fragment, text):
    return socket.until(lambda: text in words(socket.html[fragment]))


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
            "While you were away, hand 1: Play −30, fee −1: stack −31.",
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


def test_a_result_accounts_for_every_chip_and_the_banker_reads_each_opponent(
    live_world, sockets, rig
):
    world = live_world
    rig(BULL_5, BULL_8, NO_BULL)
    room = world.room(world.owner, world.ann, world.bob, stack=200)
    luck.give(world.owner, world.ann, "double", None)
    players.play_luck(room.pk, world.ann.pk, 1, Luck.DOUBLE)
    play_hand(room)
    ann, banker = (words(sockets(room, who).html["result"]) for who in (world.ann, world.owner))
    assert "10 × 3 = +30 Play +30, fee −1: stack +29. Luck card: wallet +30." in ann
    assert "−20, fee −1: stack −21. Bob, No bull: 10 × 1 = +10 Ann, Bull 8: 10 × 3 = −30" in banker


def test_a_dismissed_player_is_offered_nothing_and_then_told_of_their_chips(live_world, sockets):
    room = live_world.room(live_world.ann, live_world.bob)
    ann, bob = sockets(room, live_world.ann), sockets(room, live_world.bob)
    start_hand(room)
    ann.ask("dismiss", target=live_world.bob.pk)
    assert shows(bob, "prompt", "The host has stood you up")
    assert "<button" not in "".join(bob.html[each] for each in ("exit", "prompt", "autoplay"))
    run_out_the_clock(room)
    run_out_the_clock(room)
    play_until(room)
    assert shows(bob, "notices", f"stood you up. {wallet(live_world.bob) - 9000:,} chips went")


def test_once_the_host_has_been_gone_a_while_someone_seated_runs_the_table(live_world, sockets):
    room = live_world.room(live_world.ann, live_world.bob)
    ann, bob = sockets(room, live_world.ann), sockets(room, live_world.bob)
    assert "Host" in bob.html["who-0"]
    ann.ask("pause", on=True)
    ann.close()
    assert shows(bob, "state-0", "Away")
    assert bob.ask("pause", on=False)["type"] == "refused"
    assert table_of(room).due_at == pytest.approx(time.time() + 30, abs=20)
    run_out_the_clock(room)
    assert shows(bob, "prompt", "Resume")
    assert bob.ask("pause", on=False)["type"] == "done"
    assert shows(bob, "notices", "You are the host now.")
    assert bob.until(lambda: "Host" in bob.html["who-1"] and "Host" not in bob.html["who-0"])
    assert shows(sockets(room, live_world.ann), "notices", "Bob is the host now.")


def test_after_a_restart_only_those_with_a_page_open_are_there(live_world, sockets):
    room = live_world.room(live_world.ann, live_world.bob)
    bob = sockets(room, live_world.bob)
    outages.note(outages.Sign.WEB_WAS_DOWN)
    jobs.sweep()
    assert bob.until(lambda: "Away" in bob.html["state-0"] and "Away" not in bob.html["state-1"])
    assert table_of(room).host_due_at


def test_a_lock_shuts_out_open_pages_but_not_the_tv(live_world, sockets):
    room = live_world.room(live_world.ann)
    page, tv = (sockets(room, live_world.bob, query=query) for query in ("", "tv=1"))
    hosting.change_room(room.pk, live_world.ann.pk, locked=True, allows_spectators=False)
    assert page.until(lambda: page.close_code) == 4403
    assert "opens by itself" in Browser(live_world.bob).open(room.get_absolute_url()).text
    for screen in tv, sockets(room, live_world.bob, query="tv=1"):
        assert shows(screen, "info", "Locked Spectators are off, so no cards are shown.")
    assert Browser(live_world.bob).open(f"{room.get_absolute_url()}tv/").status == 200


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


def test_a_new_task_appears_without_a_reload(live_world, sockets):
    ann = sockets(live_world.room(live_world.ann), live_world.ann)
    values = {"kind": "daily", "goal": "play", "title": "Brand new", "enabled": True}
    tasks.save_task(live_world.owner, Task(), values, [])
    assert shows(ann, "tasks", "Brand new")


def test_each_player_closes_their_own_final_scores_and_the_sitting_is_listed(
    live_world, sockets, rig
):
    world = live_world
    rig(BULL_8, BULL_5)
    room = world.room(world.ann, world.bob, rules=replace(FIXED, hands=1))
    ann, bob = sockets(room, world.ann), sockets(room, world.bob)
    play_hand(room)
    ann.ask("play_again", sitting=1)
    assert shows(ann, "prompt", "Tap Ready")
    bob.until(lambda: bob.update["version"] == ann.update["version"])
    assert ("+30" in bob.html["scores"], "+30" in ann.html["scores"]) == (True, False)
    assert ("Play again" in bob.html["prompt"], "+30" in bob.html["final-scores"]) == (True, True)
    bob.ask("play_again", sitting=1)
    assert shows(bob, "prompt", "Tap Ready")
    start_hand(room)
    link, browser = room.get_absolute_url(), Browser(world.owner)
    for url in f"{link}sittings/", f"/clubs/{world.club.pk}/sittings/":
        assert re.search(
            r"Sitting 2.*Under way.*Sitting 1.*Ann \+30", words(browser.open(url).text)
        )
    assert f"{link}sittings/1/" in browser.open(room.hands.get().get_absolute_url()).links


def test_how_to_play_describes_the_running_hand_and_what_is_coming(world):
    room = world.room(world.ann, world.bob)
    start_hand(room)
    play_until(room, Phase.ARRANGE)
    hosting.change_rules(room.pk, world.ann.pk, replace(FIXED, fee=7))
    text = words(Browser(world.ann).open(f"{room.get_absolute_url()}how-to-play/").text)
    assert ("match fee of 1 " in text, "next one: Match fee: 1 → 7" in text) == (True, True)
