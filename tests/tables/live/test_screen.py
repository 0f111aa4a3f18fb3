import asyncio
import json
import re
import threading
from dataclasses import replace
from datetime import UTC, datetime

from bs4 import BeautifulSoup

from accounts.actions import delete_account
from clubs.ledger import chips
from clubs.models import Task
from clubs.rewards import luck, tasks
from tables.actions import chat, players
from tables.actions.table import run
from tables.engine.hand.moves import Bet, Luck
from tables.engine.table.commands import Ready
from tables.live import open_rooms
from tables.live.viewer import read_viewer
from tables.models import Room
from tests.support.engine import FIXED
from tests.support.pages import Browser
from tests.support.sockets import PATIENCE_SECONDS, shows, words
from tests.support.world import (
    BULL_5,
    BULL_8,
    NO_BULL,
    move,
    play_hand,
    play_until,
    run_out_the_clock,
    start_hand,
    wallet,
)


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
    assert "10 × 3 = +30 You won 29, after a fee of 1. Luck card: wallet +30." in ann
    assert (
        "You lost 21, with a fee of 1. Bob, No bull: 10 × 1 = +10 Ann, Bull 8: 10 × 3 = −30"
        in banker
    )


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


def test_an_update_carries_only_the_fragments_that_changed(live_world, sockets, live_room):
    ann = sockets(live_room, live_world.ann)
    run(live_room.pk, Ready(live_world.bob.pk, 1))
    assert list(ann.next("table")["html"]) == ["state-1"]


def test_each_person_at_one_table_reads_their_own_language(live_world, sockets, live_room):
    ann, bob = (
        sockets(live_room, live_world.ann, query="lang=zh-hant"),
        sockets(live_room, live_world.bob),
    )
    bob.ask("phrase", phrase="nice")
    assert "準備" in ann.html["prompt"]
    assert "Ready" in bob.html["prompt"]
    assert ann.until(lambda: "好牌" in json.dumps(ann.received, ensure_ascii=False))
    assert not ann.ask("bet", hand=1, stakes=[10])["text"].isascii()


def test_the_wallet_and_task_progress_are_live(live_world, sockets, live_room):
    ann = sockets(live_room, live_world.ann)
    chips.grant(live_world.owner, live_world.ann, 234, "")
    play_hand(live_room)
    assert ann.until(lambda: "9,234" in ann.html["chips"] and "1/100" in ann.html["tasks"])


def test_a_slow_reading_of_the_wallet_undoes_no_progress_made_meanwhile(
    live_world, sockets, live_room, monkeypatch
):
    ann = sockets(live_room, live_world.ann)
    is_read, may_arrive = threading.Semaphore(0), threading.Semaphore(0)

    async def read_slowly(*who, read=open_rooms.OpenRooms.viewer):
        """It waits off the database thread, which may hold the write lock for a shared commit."""
        viewer = await read(*who)
        is_read.release()
        await asyncio.to_thread(may_arrive.acquire, timeout=PATIENCE_SECONDS)
        return viewer

    monkeypatch.setattr(open_rooms.OpenRooms, "viewer", read_slowly)
    chips.grant(live_world.owner, live_world.ann, 234, "")
    assert is_read.acquire(timeout=PATIENCE_SECONDS)
    play_hand(live_room)
    shows(ann, "tasks", "1/100")
    may_arrive.release()
    assert is_read.acquire(timeout=PATIENCE_SECONDS)
    run(live_room.pk, Ready(live_world.bob.pk, 2))
    version = Room.objects.get().version
    ann.until(lambda: ann.update["version"] == version)
    assert "1/100" in ann.html["tasks"]
    may_arrive.release(10)
    shows(ann, "chips", "9,234")
    assert "1/100" in ann.html["tasks"]


def test_a_hand_that_ends_while_a_socket_comes_in_counts_on_its_screen(
    live_world, sockets, live_room, monkeypatch
):
    def read_and_be_overtaken(*who):
        monkeypatch.setattr(open_rooms, "read_viewer", read_viewer)
        viewer = read_viewer(*who)
        play_hand(live_room)
        return viewer

    monkeypatch.setattr(open_rooms, "read_viewer", read_and_be_overtaken)
    assert shows(sockets(live_room, live_world.ann), "tasks", "1/100")


def test_the_table_shows_when_an_event_ends_in_the_clubs_time(live_world, sockets, live_room):
    live_world.set(time_zone="Asia/Shanghai")
    end = datetime(2999, 1, 1, 16, tzinfo=UTC)
    Task.objects.create(club=live_world.club, kind="event", goal="play", ends_at=end)
    assert "Ends 2999-01-02 00:00" in sockets(live_room, live_world.ann).html["tasks"]


def test_an_open_table_forgets_the_name_of_someone_who_deletes_their_account(live_world, sockets):
    world = live_world
    room = world.room(world.bob, world.ann)
    watching = sockets(room, world.ann)
    watching.until(lambda: [m for m in watching.received if m["type"] == "chat"])
    chat.say(room.pk, world.bob.pk, "hello")
    assert "Bob" in watching.next("chat")["lines"][0]["html"]
    start_hand(room)
    players.force_quit(room.pk, world.bob.pk, 1, 10_000)
    watching.until(lambda: "Bob quit" in watching.html["result"])
    delete_account(world.bob.user)
    assert watching.next("chat") == {"type": "chat", "new": False, "lines": []}
    watching.until(lambda: "Bob" not in "".join(watching.html.values()))


def test_the_table_and_the_history_give_the_same_titles_and_show_off_the_same_hand(
    live_world, sockets, rig
):
    world = live_world
    rig("KS QS JS 4S 6S", BULL_5)
    room = world.room(world.ann, world.bob, rules=replace(FIXED, hands=2))
    ann, bob = sockets(room, world.ann), sockets(room, world.bob)
    play_hand(room)
    assert shows(ann, "show-off", "Show off")
    assert shows(bob, "scores", "+")
    assert f'href="/records/{world.ann.pk}/"' in bob.html["scores"]
    assert not bob.html["show-off"]
    page = Browser(world.bob).open(room.hands.get().get_absolute_url()).text
    assert re.search(r'data-stamp="What a hand".*?Ann', page, re.S)
    rig(BULL_5, BULL_8)
    play_hand(room)
    assert shows(ann, "final-scores", "Bull king")
    assert not ann.html["show-off"]
    assert "What a hand" not in Browser(world.bob).open(room.hands.last().get_absolute_url()).text
    summary = Browser(world.bob).open(f"{room.get_absolute_url()}sittings/1/").text
    for html in ann.html["final-scores"], summary:
        assert "Bull king Ann 1 great hand" in words(html)


def test_of_several_spots_that_pay_alike_the_great_one_is_shown_off(live_world, sockets, rig):
    world = live_world
    rig(BULL_5, NO_BULL, "KS QS JS 4S 6S")
    rules = replace(FIXED, spots=2, multipliers=(1,) * len(FIXED.multipliers))
    room = world.room(world.ann, world.bob, rules=rules)
    bob = sockets(room, world.bob)
    start_hand(room)
    move(room, world.bob, Bet((rules.bet_steps[0],) * 2))
    play_until(room)
    assert shows(bob, "show-off", "Bull-bull")
    page = Browser(world.bob).open(room.hands.get().get_absolute_url()).text
    assert "Bull-bull" in BeautifulSoup(page, "html.parser").select_one(".pictured").text
