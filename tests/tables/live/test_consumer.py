import pytest

from tables.engine.hand.state import Phase
from tables.models import Room
from tests.support.world import play_until, start_hand


@pytest.mark.parametrize(
    "stakes", [[-10], [10.5], [10**14], [10**40], [15], [], [10, 10], ["10"], [True], None, 10]
)
def test_a_bad_bet_is_refused_with_a_reason_and_changes_nothing(
    live_world, sockets, live_room, stakes
):
    start_hand(live_room)
    bob, before = sockets(live_room, live_world.bob), Room.objects.get().version
    answer = bob.ask("bet", hand=1, stakes=stakes)
    assert answer["type"] == "refused"
    assert answer["text"]
    assert Room.objects.get().version == before


def test_a_bet_out_of_turn_is_refused(live_world, sockets, live_room):
    bob = sockets(live_room, live_world.bob)
    assert bob.ask("bet", hand=1, stakes=[10])["type"] == "refused"
    start_hand(live_room)
    assert [bob.ask("bet", hand=1, stakes=[10])["type"] for _ in range(2)] == ["done", "refused"]


def test_after_a_silent_drop_a_player_comes_back_to_the_same_seat_and_cards(
    live_world, sockets, live_room
):
    dead = sockets(live_room, live_world.bob)
    start_hand(live_room)
    play_until(live_room, Phase.ARRANGE)
    dead.in_phase("arrange")
    back = sockets(live_room, live_world.bob)
    assert (back.update["you"], back.html["mine"]) == (dead.update["you"], dead.html["mine"])


def test_a_player_is_away_only_when_their_last_socket_has_gone(live_world, sockets, live_room):
    ann, first, second = (
        sockets(live_room, who) for who in (live_world.ann, live_world.bob, live_world.bob)
    )
    version = ann.update["version"]
    first.close()
    ann.until(lambda: ann.update["version"] == version + 2)
    assert "Away" not in ann.html["state-1"]
    second.close()
    assert ann.until(lambda: "Away" in ann.html["state-1"])
