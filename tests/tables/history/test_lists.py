from tables.engine.hand.state import Phase
from tables.history.lists import HandFilter
from tests.support.downloads import downloaded
from tests.support.world import (
    client_of,
    play_until,
    start_hand,
)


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


def test_a_running_hand_is_in_no_list_page_or_export(world):
    room, client = world.room(world.ann, world.bob), client_of(world.owner)
    start_hand(room)
    play_until(room, Phase.ARRANGE)
    assert client.get(f"{room.get_absolute_url()}hands/1/").status_code == 404
    assert downloaded(client.get(f"/clubs/{world.club.pk}/hands.jsonl")) == ""
    assert "data-face" not in client.get(room.get_absolute_url()).text
