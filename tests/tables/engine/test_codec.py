import json
import sqlite3
from contextlib import closing

import pytest

from tables.engine import codec
from tables.engine.hand.moves import Show, Step
from tables.engine.hand.state import Hand
from tables.engine.table.state import Table
from tables.engine.values import replace
from tests.support.releases import Release, holds


def stored_by(commit, folder):
    with closing(sqlite3.connect(Release(commit).copy("niuniu.sqlite3", folder))) as database:
        for kind, column in (Table, "state FROM tables_room"), (Hand, "record FROM tables_hand"):
            yield from ((kind, text) for (text,) in database.execute(f"SELECT {column}"))


def test_what_the_last_release_stored_is_written_back_with_nothing_changed(tmp_path):
    stored = list(stored_by("a4d60f7", tmp_path))
    assert {kind for kind, _text in stored} == {Table, Hand}
    for kind, text in stored:
        assert holds(json.loads(codec.dumps(codec.loads(kind, text))), json.loads(text))


def test_a_field_that_was_not_stored_has_its_default_in_a_copy_and_is_stored_next_time(tmp_path):
    text = next(text for kind, text in stored_by("8f8e7f5", tmp_path) if kind is Table)
    assert "queue" not in json.loads(text)
    written = json.loads(codec.dumps(replace(codec.loads(Table, text), paused=True)))
    assert (written["queue"], written["paused"]) == ([], True)


@pytest.mark.parametrize("picked", [["AS", "XX"], [["AS"]], [1], "AS"])
def test_only_cards_are_read_as_cards(picked):
    move = {"type": "show", "picked": ["AS"]}
    assert codec.read(Step, {"seat": 0, "move": move}).move == Show(("AS",))
    with pytest.raises(ValueError, match="picked"):
        codec.read(Step, {"seat": 0, "move": move | {"picked": picked}})
