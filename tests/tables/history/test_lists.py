import csv
import io
import json
from dataclasses import replace

import pytest

from tables.actions import players
from tables.engine.hand import play
from tables.engine.hand.moves import Bet, Show
from tables.engine.hand.state import Phase
from tables.engine.hand.verify import verify
from tables.engine.rules.house import CLASSIC, BankerMode
from tables.explain import explain
from tables.history import sittings
from tables.history.lists import HandFilter
from tables.history.statistics import normal_range, statistics
from tables.models import Hand, HandLink
from tests.support.client import Client
from tests.support.downloads import downloaded
from tests.support.engine import by_default, cards, new_hand, take
from tests.support.world import (
    BULL_5,
    BULL_8,
    NO_BULL,
    client_of,
    move,
    play_hand,
    play_until,
    start_hand,
)


@pytest.fixture
def hands(world, rig, time_machine):
    """Ann banks against Bob and wins, then loses a day later; then Bob quits against Admin."""
    time_machine.move_to("2030-01-01 12:00+00:00")
    room = world.room(world.ann, world.bob)
    for dealt in (BULL_8, BULL_5), (NO_BULL, BULL_5):
        rig(*dealt)
        play_hand(room)
        time_machine.shift(86_400)
    other = world.room(world.admin, world.bob)
    start_hand(other)
    players.force_quit(other.pk, world.bob.pk, 1, 501)
    return list(Hand.objects.order_by("pk"))


def test_lists_are_filtered_and_newest_first(world, hands):
    ann, bob = world.ann.pk, world.bob.pk
    for query, expected in [
        ({}, [2, 1, 0]),
        ({"player": ann}, [1, 0]),
        ({"room": hands[2].room_id}, [2]),
        ({"player": bob, "opponent": world.admin.pk}, [2]),
        ({"player": ann, "result": "won"}, [0]),
        ({"player": bob, "role": "banker"}, []),
        ({"player": ann, "hand_class": "bull_5"}, []),
        ({"hand_class": "bull_5"}, [1, 0]),
        ({"result": "void"}, [2]),
        ({"since": "2030-01-02", "until": "2030-01-02"}, [1]),
        ({"since": "2031-01-01"}, []),
    ]:
        form = HandFilter(query, world.club)
        assert (
            form.page(None).rows
            == list(form.hands().order_by("-pk"))
            == [hands[i] for i in expected]
        ), query


def test_won_lost_and_a_role_mean_the_reader_until_a_player_is_chosen(world, hands):
    for query, expected in [
        ({"result": "won"}, [0]),
        ({"result": "lost", "player": ""}, [1]),
        ({"role": "player"}, []),
        ({"result": "won", "player": world.bob.pk}, [1]),
        ({"role": "player", "hand_class": "bull_5"}, [1, 0]),
        ({"result": "void"}, [2]),
    ]:
        found = HandFilter(query, world.club, world.ann).page(None).rows
        assert found == [hands[i] for i in expected], query
    page = client_of(world.ann).get(f"/clubs/{world.club.pk}/hands/?result=won").text
    assert f'<option value="{world.ann.pk}" selected>Ann' in page


def test_days_in_the_wrong_order_are_refused_with_the_reason(world):
    client, query = client_of(world.ann), {"since": "2030-01-02", "until": "2030-01-01"}
    for page in "hands/", "hands.csv":
        assert "is before the first" in client.get(f"/clubs/{world.club.pk}/{page}", query).text


def test_rooms_with_one_name_are_told_apart_in_the_filter(world, time_machine):
    time_machine.move_to("2030-01-01 12:00+00:00", tick=False)
    for host in world.ann, world.ann, world.bob:
        world.room(host)
    assert [label for _, label in HandFilter({}, world.club).fields["room"].choices][1:] == [
        "Bob's table",
        "Ann's table #2 · 2030-01-01 12:00",
        "Ann's table #1 · 2030-01-01 12:00",
    ]


def test_a_shared_hand_gives_the_clubs_time_with_its_zone(world, hands):
    world.set(time_zone="Asia/Shanghai")
    link = HandLink.objects.create(hand=hands[1], member=world.ann)
    assert "2030-01-02 20:00 UTC+08:00" in Client().get(link.get_absolute_url()).text


@pytest.mark.parametrize(
    ("name", "cell"),
    [("007", "'007"), ("1e5", "'1e5"), ("3-8", "'3-8"), ("True", "'True"), ("R2D2", "R2D2")],
)
def test_the_csv_has_the_hands_number_and_names_that_survive_a_spreadsheet(world, name, cell):
    play_hand(world.room(world.ann, world.bob))
    play_hand(world.room(world.owner, world.join(name)))
    text = downloaded(client_of(world.bob).get(f"/clubs/{world.club.pk}/hands.csv"))
    row = list(csv.DictReader(io.StringIO(text)))[-1]
    assert (row["Player"], row["Hand number"], row["Time"][0]) == (cell, "1", "2")


def test_a_running_hand_is_in_no_list_page_or_export(world):
    room, client = world.room(world.ann, world.bob), client_of(world.owner)
    start_hand(room)
    play_until(room, Phase.ARRANGE)
    assert client.get(f"{room.get_absolute_url()}hands/1/").status_code == 404
    assert downloaded(client.get(f"/clubs/{world.club.pk}/hands.jsonl")) == ""
    assert 'href="#card-' not in client.get(room.get_absolute_url()).text


def test_exports_follow_the_filter_verify_and_add_up(world):
    room = world.room(world.ann, world.bob, world.admin)
    for _ in range(3):
        play_hand(room)
    play_hand(world.room(world.ann, world.bob))
    client, query = client_of(world.bob), {"room": room.pk}
    records = [
        json.loads(line)
        for line in downloaded(
            client.get(f"/clubs/{world.club.pk}/hands.jsonl", query)
        ).splitlines()
    ]
    for record in records:
        verify(record)
    assert [player["name"] for player in records[0]["players"]] == ["Ann", "Bob", "Admin"]
    rows = list(
        csv.DictReader(
            io.StringIO(downloaded(client.get(f"/clubs/{world.club.pk}/hands.csv", query)))
        )
    )
    assert (len(records), len(rows), sum(int(row["Net"]) for row in rows)) == (3, 9, 0)
    assert all(list(play.replay(hand.played))[-1] == hand.played for hand in Hand.objects.all())


def test_a_shared_link_shows_one_hand_and_nothing_else_until_revoked(world):
    room = world.room(world.ann, world.bob)
    play_hand(room)
    share = f"/hands/{Hand.objects.get().pk}/share/"
    assert client_of(world.admin).post(share).status_code == 403
    client_of(world.ann).post(share)
    link = HandLink.objects.get().get_absolute_url()
    page = Client().get(link).text
    assert "Bob" in page
    assert not any(
        private in page for private in (room.token, room.code, "Friday", "/clubs/", "/hands/")
    )
    client_of(world.ann).post(share, {"revoke": 1})
    assert Client().get(link).status_code == 404


def test_statistics_count_roles_opponents_classes_and_missed_bulls(world, hands, rig):
    rig(BULL_5, BULL_8)
    room = hands[0].room
    start_hand(room)
    move(room, world.bob, Bet((20,)))
    move(room, world.bob, Show(()))
    play_until(room)
    stats = statistics(world.bob)
    assert [net for _, net in stats.curve] == [-30, -20, -40]
    assert [(other, count.hands, count.wins, count.chips) for other, count in stats.versus] == [
        (world.ann, 3, 1, -40)
    ]
    assert stats.recent == [0, -30, -20, -40], "the void hand is not among them"
    assert list(stats.roles) == ["player"]
    assert {row.hand_class: row.dealt for row in stats.frequencies if row.dealt} == {
        "bull_5": 2,
        "bull_8": 1,
    }
    assert stats.frequencies[0].expected == pytest.approx(3 * 1041288 / 3162510)
    assert [(count.key, count.chips) for count in stats.missed] == [("bull_8", 20 + 60)]


@pytest.mark.parametrize(
    ("trials", "chance", "expected"),
    [(100, 0.5, (40, 60)), (10, 0.001, (0, 0)), (1000, 0.001, (0, 3)), (1, 0.3, (0, 1))],
)
def test_the_range_that_chance_allows_is_the_binomials(trials, chance, expected):
    assert normal_range(trials, chance) == expected


def test_a_sitting_is_summed_up(world, hands):
    summary = sittings.summary(hands[0].room, 1)
    assert [(s.member, s.net, s.curve) for s in summary.standings] == [
        (world.ann, 20, [0, 30, 20]),
        (world.bob, -20, [0, -30, -20]),
    ]
    assert (summary.hands, summary.biggest_win.hand) == (2, hands[0])


@pytest.mark.parametrize(
    ("dealt", "bank", "picked", "said"),
    [
        ((BULL_5, BULL_8), 500, "KS QS JS", "Bull 8 beats the banker's Bull 5: 20 × 2 = +40"),
        (
            ("KD QD JD 2D AD", "KS QS JS 2S AS"),
            500,
            "KS QS JS",
            "Both Bull 3; K♠ beats K♦: 20 × 1 = +20",
        ),
        (
            (BULL_5, "4S 6S KS 3D 4D"),
            500,
            "4S 3D 4D",
            "The three cards picked made no bull; 4♠ 6♠ K♠ would have given Bull 7.",
        ),
        ((BULL_5, "KS QS JS AS 9S"), 21, "KS QS JS", "The banker ran out: 20 of 60 paid."),
        (
            ("2S 2H 2C 2D KS", "9S 9H 9C 9D AS"),
            500,
            "",
            "Both Bomb; 9♠ 9♥ 9♣ 9♦ beats 2♠ 2♥ 2♣ 2♦: 20 × 6 = +120",
        ),
    ],
)
def test_a_sentence_says_why(rig, dealt, bank, picked, said):
    rig(*dealt)
    hand = take(
        new_hand(replace(CLASSIC, banker=BankerMode.FIXED), bank, 500),
        (1, Bet((20,))),
        (1, Show(cards(picked))),
    )
    assert said in map(str, explain(by_default(hand), 1, {}))
