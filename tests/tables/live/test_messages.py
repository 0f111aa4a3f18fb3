import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clubs.models import Account
from tables.live.messages import HANDLERS
from tests.support.inputs import json_values
from tests.support.world import start_hand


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
def test_a_malformed_message_is_refused_and_the_table_plays_on(
    live_world, sockets, live_room, data
):
    ann = sockets(live_room, live_world.ann)
    ann.send(data)
    assert ann.next("refused")["text"]
    assert ann.ask("ready", hand=1)["type"] == "done"


def test_a_flood_is_cut_off_and_the_table_plays_on(live_world, sockets, live_room):
    ann, bob = sockets(live_room, live_world.ann), sockets(live_room, live_world.bob)
    for _ in range(1000):
        ann.send('{"type": "ping"}')
    assert ann.until(lambda: ann.close_code) == 4429
    assert bob.ask("ready", hand=1)["type"] == "done"


@pytest.mark.slow
def test_no_arbitrary_message_breaks_the_consumer_or_moves_a_chip(
    live_world, sockets, live_room, monkeypatch
):
    monkeypatch.setattr("tables.live.allowance.MESSAGES_PER_SECOND", 10**6)
    start_hand(live_room)
    watcher, balances = (
        sockets(live_room, live_world.join("Broke")),
        dict(Account.objects.values_list("pk", "balance")),
    )
    bob = sockets(live_room, live_world.bob)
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
