import csv
import io
import json

import pytest

from tables.engine.hand import play
from tables.engine.verify import verify
from tables.models import Hand
from tests.support.downloads import downloaded
from tests.support.world import (
    client_of,
    play_hand,
)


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
