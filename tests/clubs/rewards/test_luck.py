from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.rewards import luck
from common.errors import Refused
from tables.actions import hosting, players
from tables.actions.table import run
from tables.engine.hand.moves import Luck
from tables.engine.hand.state import Phase
from tables.engine.table.commands import Leave
from tests.support.clubs import told
from tests.support.engine import FIXED
from tests.support.world import (
    BULL_5,
    BULL_8,
    assert_clean_audit,
    play_hand,
    play_until,
    start_hand,
    table_of,
    wallet,
)


def test_no_luck_card_takes_effect_once_the_host_has_switched_them_off(world):
    room = world.room(world.ann, world.bob)
    luck.give(world.admin, world.bob, "free", None)
    players.play_luck(room.pk, world.bob.pk, 1, Luck.FREE)
    hosting.change_room(room.pk, world.ann.pk, allows_luck=False)
    play_hand(room)
    assert (table_of(room).hand.player(1).fee, luck.held(world.bob.pk).count()) == (1, 1)
    assert "Ann switched luck cards off, so you have your card back." in told(world.bob, room)
    hosting.change_room(room.pk, world.ann.pk, allows_luck=True)
    start_hand(room)
    players.play_luck(room.pk, world.bob.pk, 2, Luck.FREE)
    with pytest.raises(Refused, match="A luck card is in this hand"):
        hosting.change_room(room.pk, world.ann.pk, allows_luck=False)


@pytest.mark.parametrize(
    ("kind", "wins", "cap", "bonus", "fee"),
    [
        ("double", True, 500, 30, 1),
        ("double", True, 20, 20, 1),
        ("double", False, 500, 0, 1),
        ("shield", False, 500, 15, 1),
        ("shield", False, 4, 4, 1),
        ("shield", True, 500, 0, 1),
        ("free", True, 500, 0, 0),
    ],
)
def test_a_luck_card_pays_from_the_pool_and_touches_nobody_else(
    world, rig, kind, wins, cap, bonus, fee
):
    rig(*((BULL_5, BULL_8) if wins else (BULL_8, BULL_5)))
    world.set(luck_cap=cap)
    room, net = world.room(world.ann, world.bob), 30 if wins else -30
    luck.give(world.admin, world.bob, kind, None)
    start_hand(room)
    players.play_luck(room.pk, world.bob.pk, 1, Luck(kind))
    play_until(room)
    assert [seat.stack for seat in table_of(room).seats] == [1000 - net - 1, 1000 + net - fee]
    assert (wallet(world.bob), luck.held(world.bob.pk).count()) == (9000 + bonus, 0)
    assert_clean_audit()


def test_a_luck_card_must_be_held_fresh_allowed_alone_and_early(world, time_machine):
    room = world.room(world.ann, world.bob, rules=replace(FIXED, clocks=None))

    def refused(member, reason):
        with pytest.raises(Refused, match=reason):
            players.play_luck(room.pk, member.pk, 1, Luck.FREE)

    luck.give(world.admin, world.ann, "free", 1)
    time_machine.move_to(timezone.now() + timedelta(days=1, seconds=1))
    refused(world.ann, "do not have")
    for member in world.ann, world.ann, world.bob:
        luck.give(world.admin, member, "free", None)
    hosting.change_room(room.pk, world.ann.pk, allows_luck=False)
    refused(world.ann, "switched off")
    hosting.change_room(room.pk, world.ann.pk, allows_luck=True)
    players.play_luck(room.pk, world.ann.pk, 1, Luck.FREE)
    refused(world.ann, "one luck card a hand")
    start_hand(room)
    play_until(room, Phase.ARRANGE)
    refused(world.bob, "before any card is seen")


def test_standing_up_gives_back_a_card_played_for_the_coming_hand(world):
    room = world.room(world.ann)
    luck.give(world.admin, world.ann, "free", None)
    players.play_luck(room.pk, world.ann.pk, 1, Luck.FREE)
    run(room.pk, Leave(world.ann.pk))
    assert luck.held(world.ann.pk).count() == 1
