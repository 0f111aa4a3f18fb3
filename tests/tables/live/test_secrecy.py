import json
import time

import pytest

from tables.actions import hosting
from tables.engine import values
from tables.engine.codec import dumps
from tables.engine.hand.moves import Show
from tables.engine.hand.state import Phase
from tables.engine.rules.house import BID, CLASSIC, FOUR
from tables.models import Room
from tests.support.engine import cards
from tests.support.world import move, play_until, start_hand, table_of


def with_other_hidden_cards(table, viewer_seat):
    """The same table, with every card that the viewer may not see swapped for another."""
    hand = table.running
    own = hand.player(viewer_seat).spots[0].cards if viewer_seat is not None else ()
    seen = own[: 5 if hand.phase is Phase.ARRANGE else hand.rules.cards_seen]
    hidden = [card for p in hand.players for card in p.spots[0].cards if card not in seen]
    swap = dict(zip(hidden, hidden[7:] + hidden[:7], strict=True))
    for player in hand.players:
        spot = player.spots[0]
        spot = values.replace(spot, cards=tuple(swap.get(card, card) for card in spot.cards))
        if spot.hand_class and player.seat != viewer_seat:
            spot = values.replace(spot, hand_class=hand.rules.classes[-1], picked=spot.cards[:3])
        hand = hand.with_player(values.replace(player, spots=(spot,)))
    return values.replace(table, hand=hand)


@pytest.mark.parametrize(
    ("rules", "phase"),
    [
        (FOUR, Phase.ARRANGE),
        (CLASSIC, Phase.ARRANGE),
        (BID, Phase.BID),
        (BID, Phase.BET),
        (BID, Phase.ARRANGE),
    ],
)
@pytest.mark.parametrize("viewer", ["player", "spectating admin", "tv"])
@pytest.mark.sqlite_only
def test_what_a_socket_receives_does_not_depend_on_hidden_cards(
    live_world, sockets, time_machine, rules, phase, viewer
):
    time_machine.move_to(time.time(), tick=False)
    world = live_world
    room = world.room(world.ann, world.bob, world.owner, rules=rules)
    start_hand(room)
    play_until(room, phase)
    if phase is Phase.ARRANGE:
        move(room, world.bob, Show(()))
    table, seat = table_of(room), 0 if viewer == "player" else None
    row, transcripts = Room.objects.filter(pk=room.pk), []
    version = row.get().version
    for state in table, with_other_hidden_cards(table, seat):
        version += 10
        row.update(state=dumps(state), version=version)
        socket = sockets(
            room,
            world.admin if "admin" in viewer else world.ann,
            query="tv=1" if viewer == "tv" else "",
        )
        socket.ask("show", hand=1, picked=list(table.running.player(1).spots[0].cards[:2]))
        socket.ask("bet", hand=1, stakes=[7])
        transcripts.append(
            json.dumps(
                [
                    message | {"version": 0}
                    for message in socket.received
                    if message["type"] != "chat"
                ]
            )
        )
    assert transcripts[0] == transcripts[1]
    assert table.running.seed not in transcripts[0]
    assert table.seed not in transcripts[0]


def test_through_a_whole_hand_a_player_is_sent_only_their_own_cards_until_the_end(
    live_world, sockets, rig
):
    rig("KS QS JS 3S 5S", "KH QH JH 2H 3H")
    room = live_world.room(live_world.ann, live_world.bob)
    ann = sockets(room, live_world.ann)
    start_hand(room)
    play_until(room, Phase.ARRANGE)
    move(room, live_world.bob, Show(cards("KH QH JH")))
    seed = table_of(room).running.seed
    ann.until(lambda: "Shown" in ann.html["state-1"])
    before = json.dumps(ann.received)
    assert 'data-face=\\"KS' in before
    assert not any(secret in before for secret in ("KH", "hearts", "Bull 5", seed))
    play_until(room)
    ann.in_phase("ready")
    assert 'data-face="KH"' in ann.html["spots-1"]
    assert ann.update["receipt"]["shuffle"]["seed"] == seed


def test_who_is_acting_comes_from_the_login(live_world, sockets):
    room = live_world.room(live_world.ann, live_world.bob)
    start_hand(room)
    answer = sockets(room, live_world.ann).ask(
        "bet", hand=1, stakes=[100], member=live_world.bob.pk, seat=1, me=live_world.bob.pk
    )
    assert (answer["text"], table_of(room).running.steps) == ("The banker does not bet.", ())


def test_where_spectators_are_off_they_get_the_seats_and_no_hand_or_chat(live_world, sockets):
    room = live_world.room(live_world.ann, live_world.owner)
    hosting.change_room(room.pk, live_world.ann.pk, allows_spectators=False)
    bob, ann = sockets(room, live_world.bob), sockets(room, live_world.ann)
    ann.ask("chat", text="between us")
    start_hand(room)
    play_until(room)
    assert "not seated" in bob.ask("chat", text="hi")["text"]
    bob.until(lambda: bob.update["table"]["hand"] == 2)
    assert not any(
        private in json.dumps(bob.received) for private in ("between us", "data-face", "receipt")
    )


def test_a_tv_shows_nothing_of_whoever_opened_it_and_does_nothing_for_them(live_world, sockets):
    room = live_world.room(live_world.ann, live_world.bob, stack=1234)
    page, tv = (sockets(room, live_world.ann, query=query) for query in ("", "tv=1"))
    assert "8,766" in "".join(page.html.values()), "her wallet"
    assert "8,766" not in "".join(tv.html.values())
    assert "prompt" in page.html.keys() - tv.html.keys()
    assert tv.ask("leave")["text"] == "The TV view only watches."
    assert table_of(room).find(live_world.ann.pk)
