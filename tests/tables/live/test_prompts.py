from dataclasses import replace

from tables.actions import hosting
from tables.actions.table import run
from tables.engine.table.commands import Leave, Ready, Start
from tests.support.engine import FIXED
from tests.support.sockets import shows, words
from tests.support.world import assert_clean_audit, play_hand, play_until, start_hand

ONE_HAND = replace(FIXED, hands=1, players=2)


def test_a_newcomer_at_a_full_table_whose_sitting_is_over_can_wait_or_open_another(
    live_world, sockets
):
    world = live_world
    play_hand(room := world.room(world.ann, world.bob, rules=ONE_HAND))
    late = sockets(room, world.admin)
    for button in "Final scores", "Second table", "Wait for a seat":
        assert button in words(late.html["prompt"])
    late.ask("queue", on=True)
    run(room.pk, Leave(world.bob.pk))
    assert shows(late, "prompt", "Take a seat for the next")
    assert late.ask("sit", amount=500)["type"] == "done"


def test_a_newcomer_is_offered_a_bots_seat_and_has_it_when_the_hand_ends(live_world, sockets):
    world = live_world
    room = world.room(world.ann, rules=replace(FIXED, players=2))
    hosting.add_bot(room.pk, world.ann.pk)
    start_hand(room)
    bob = sockets(room, world.bob)
    assert "Take its seat" in words(bob.html["prompt"])
    bob.ask("queue", on=True)
    assert shows(bob, "prompt", "A bot gives you its seat after this hand.")
    play_until(room)
    assert bob.until(lambda: "data-held" in bob.html["prompt"])
    assert bob.ask("sit", amount=500)["type"] == "done"
    assert_clean_audit()


def test_someone_who_reads_the_final_scores_is_told_of_the_next_sitting(live_world, sockets):
    world = live_world
    room = world.room(world.ann, world.admin, world.bob, rules=replace(ONE_HAND, players=3))
    play_hand(room)
    ann, bob = sockets(room, world.ann), sockets(room, world.bob)
    ann.ask("play_again", sitting=1)
    assert shows(bob, "prompt", "A new sitting is about to start.")
    for member in world.ann, world.admin:
        run(room.pk, Ready(member.pk, 2))
    assert shows(ann, "prompt", "still reading the final scores")
    run(room.pk, Start())
    assert shows(bob, "prompt", "You are in the next one.")
