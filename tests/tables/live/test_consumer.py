import asyncio
import json
from datetime import UTC, datetime

import pytest
from django.db import OperationalError, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.actions import delete_account
from clubs.actions import members
from clubs.ledger import chips
from clubs.models import Account, AdminAct, Task
from common import broadcast
from tables.actions import chat, players
from tables.actions.table import run
from tables.engine.hand.state import Phase
from tables.engine.table.commands import Ready
from tables.live import database
from tables.live.messages import HANDLERS
from tables.live.open_rooms import open_rooms
from tables.models import Room
from tests.support.world import assert_clean_audit, play_hand, play_until, start_hand, table_of
from tests.tables.engine.rules.test_rules_file import json_values


@pytest.fixture
def room(live_world):
    return live_world.room(live_world.ann, live_world.bob)


def test_an_update_carries_only_the_fragments_that_changed(live_world, sockets, room):
    ann = sockets(room, live_world.ann)
    run(room.pk, Ready(live_world.bob.pk, 1))
    assert list(ann.next("table")["html"]) == ["state-1"]


def test_each_person_at_one_table_reads_their_own_language(live_world, sockets, room):
    ann, bob = sockets(room, live_world.ann, query="lang=zh-hant"), sockets(room, live_world.bob)
    bob.ask("phrase", phrase="nice")
    assert "準備" in ann.html["prompt"]
    assert "Ready" in bob.html["prompt"]
    assert ann.until(lambda: "好牌" in json.dumps(ann.received, ensure_ascii=False))
    assert not ann.ask("bet", hand=1, stakes=[10])["text"].isascii()


@pytest.mark.parametrize(
    "stakes", [[-10], [10.5], [10**14], [10**40], [15], [], [10, 10], ["10"], [True], None, 10]
)
def test_a_bad_bet_is_refused_with_a_reason_and_changes_nothing(live_world, sockets, room, stakes):
    start_hand(room)
    bob, before = sockets(room, live_world.bob), Room.objects.get().version
    answer = bob.ask("bet", hand=1, stakes=stakes)
    assert answer["type"] == "refused"
    assert answer["text"]
    assert Room.objects.get().version == before


def test_a_bet_out_of_turn_is_refused(live_world, sockets, room):
    bob = sockets(room, live_world.bob)
    assert bob.ask("bet", hand=1, stakes=[10])["type"] == "refused"
    start_hand(room)
    assert [bob.ask("bet", hand=1, stakes=[10])["type"] for _ in range(2)] == ["done", "refused"]


def test_after_a_silent_drop_a_player_comes_back_to_the_same_seat_and_cards(
    live_world, sockets, room
):
    dead = sockets(room, live_world.bob)
    start_hand(room)
    play_until(room, Phase.ARRANGE)
    dead.in_phase("arrange")
    back = sockets(room, live_world.bob)
    assert (back.update["you"], back.html["mine"]) == (dead.update["you"], dead.html["mine"])


def test_a_player_is_away_only_when_their_last_socket_has_gone(live_world, sockets, room):
    ann, first, second = (
        sockets(room, who) for who in (live_world.ann, live_world.bob, live_world.bob)
    )
    version = ann.update["version"]
    first.close()
    ann.until(lambda: ann.update["version"] == version + 2)
    assert "Away" not in ann.html["state-1"]
    second.close()
    assert ann.until(lambda: "Away" in ann.html["state-1"])


def test_a_lost_broadcast_is_repaired(live_world, sockets, room, monkeypatch):
    ann = sockets(room, live_world.ann)
    monkeypatch.setattr(broadcast, "send", lambda *_: None)
    start_hand(room)
    ann.in_phase("bet")
    members.moderate(live_world.owner, AdminAct.Kind.BAN, [live_world.ann.pk])

    async def call_the_roll():
        await open_rooms().call_roll()

    sockets.run(call_the_roll)
    assert ann.until(lambda: ann.close_code) == 4403


def test_nothing_is_announced_unless_it_is_committed(live_world, sockets, room):
    ann = sockets(room, live_world.ann)
    with transaction.atomic():
        run(room.pk, Ready(live_world.bob.pk, 1))
        transaction.set_rollback(True)
    run(room.pk, Ready(live_world.ann.pk, 1))
    assert set(ann.next("table")["html"]) == {"state-0", "prompt"}


def test_the_wallet_and_task_progress_are_live(live_world, sockets, room):
    ann = sockets(room, live_world.ann)
    chips.grant(live_world.owner, live_world.ann, 234, "")
    play_hand(room)
    assert ann.until(lambda: "9,234" in ann.html["chips"] and "1/100" in ann.html["tasks"])


def test_the_table_shows_when_an_event_ends_in_the_clubs_time(live_world, sockets, room):
    live_world.set(time_zone="Asia/Shanghai")
    end = datetime(2999, 1, 1, 16, tzinfo=UTC)
    Task.objects.create(club=live_world.club, kind="event", goal="play", ends_at=end)
    assert "Ends 2999-01-02 00:00" in sockets(room, live_world.ann).html["tasks"]


@pytest.mark.parametrize("act", [AdminAct.Kind.REMOVE, AdminAct.Kind.BAN])
def test_removal_or_a_ban_closes_sockets_at_once(live_world, sockets, room, act):
    bob = sockets(room, live_world.bob)
    members.moderate(live_world.admin, act, [live_world.bob.pk])
    assert bob.until(lambda: bob.close_code) == 4403


def test_logging_out_ends_that_logins_sockets(live_world, sockets, room):
    phone, laptop = sockets(room, live_world.bob), sockets(room, live_world.bob)
    phone.client.post("/accounts/logout/")
    assert phone.until(lambda: phone.close_code) == 4403
    assert laptop.ask("ready", hand=1)["type"] == "done"


@pytest.mark.parametrize(
    ("headers", "accepted"),
    [
        ({"origin": "http://localhost"}, True),
        ({"origin": "http://localhost:81"}, False),
        ({"origin": "http://elsewhere.test"}, False),
        ({"origin": "null"}, False),
        ({"origin": "http://elsewhere.test", "host": "elsewhere.test"}, False),
    ],
)
def test_a_socket_from_another_origin_is_refused(live_world, sockets, room, headers, accepted):
    assert sockets(room, live_world.ann, **headers).is_accepted == accepted


def test_chat_stays_text_survives_a_reload_and_is_limited(live_world, sockets, room, time_machine):
    time_machine.move_to("2027-01-01 00:00:01+00:00", tick=False)
    ann = sockets(room, live_world.ann)
    for text, outcome in (
        ("<b>😀</b>", "done"),
        ("x" * 121, "refused"),
        ("a\0", "refused"),
        ("\ud800", "refused"),
    ):
        assert ann.ask("chat", text=text)["type"] == outcome
    bob = sockets(room, live_world.bob)
    assert bob.until(lambda: "&lt;b&gt;😀" in json.dumps(bob.received, ensure_ascii=False))
    assert [ann.ask("chat", text="hi")["type"] for _ in range(8)] == ["done"] * 7 + ["refused"]
    members.moderate(live_world.admin, AdminAct.Kind.MUTE, [live_world.bob.pk])
    assert "muted" in bob.ask("gesture", target=live_world.ann.pk, kind="egg")["text"]


@pytest.mark.parametrize(
    "data",
    [
        "",
        "{",
        "[]",
        "null",
        '{"type": 1}',
        '{"type": "drop_tables"}',
        b"\x00\x01",
        "[" * 2000 + "]" * 2000,
        json.dumps({"type": "ping", "pad": "x" * 4096}),
    ],
    ids=range(9),
)
def test_a_malformed_message_is_refused_and_the_table_plays_on(live_world, sockets, room, data):
    ann = sockets(room, live_world.ann)
    ann.send(data)
    assert ann.next("refused")["text"]
    assert ann.ask("ready", hand=1)["type"] == "done"


def test_a_flood_is_cut_off_and_the_table_plays_on(live_world, sockets, room):
    ann, bob = sockets(room, live_world.ann), sockets(room, live_world.bob)
    for _ in range(1000):
        ann.send('{"type": "ping"}')
    assert ann.until(lambda: ann.close_code) == 4429
    assert bob.ask("ready", hand=1)["type"] == "done"


def test_no_arbitrary_message_breaks_the_consumer_or_moves_a_chip(
    live_world, sockets, room, monkeypatch
):
    monkeypatch.setattr("tables.live.allowance.MESSAGES_PER_SECOND", 10**6)
    start_hand(room)
    watcher, balances = (
        sockets(room, live_world.join("Broke")),
        dict(Account.objects.values_list("pk", "balance")),
    )
    bob = sockets(room, live_world.bob)
    harmless = sorted(HANDLERS.keys() - {"force_quit", "top_up", "sit"})

    @settings(max_examples=400)
    @given(st.data(), st.booleans())
    def any_message(data, is_seated):
        name = data.draw(
            st.sampled_from(harmless if is_seated else sorted(HANDLERS.keys() - {"sit"}))
        )
        plausible = st.sampled_from([1, -1, 10**14, "", "\0", "free", [], ["AS"], True])
        fields = data.draw(
            st.fixed_dictionaries(dict.fromkeys(HANDLERS[name][1], plausible | json_values))
        )
        assert (bob if is_seated else watcher).ask(name, **fields)["type"] != "failed"

    any_message()
    assert dict(Account.objects.values_list("pk", "balance")) == balances


def test_in_a_shared_commit_each_actions_failure_is_its_own(live_world, sockets, room):
    async def together():
        return await asyncio.gather(
            database.call(players.sit, room.pk, live_world.admin.pk, 500),
            database.call(players.sit, room.pk, live_world.owner.pk, 5),
            database.call(run, room.pk, Ready(live_world.ann.pk, 99)),
            database.call(run, room.pk, Ready(live_world.bob.pk, 1)),
            return_exceptions=True,
        )

    assert [outcome is None for outcome in sockets.run(together)] == [True, False, False, True]
    assert [seat.ready for seat in table_of(room).seats] == [False, True, False]
    assert_clean_audit()


def test_a_shared_commit_that_is_rolled_back_confirms_nothing(live_world, room):
    def fill_the_disk():
        transaction.set_rollback(True)
        raise OperationalError("database or disk is full")

    batch = [
        database._Call(work, None)
        for work in (lambda: run(room.pk, Ready(live_world.ann.pk, 1)), fill_the_disk)
    ]
    database._run_together(batch)
    assert all(isinstance(call.error, OperationalError) for call in batch)
    assert not table_of(room).seats[0].ready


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
