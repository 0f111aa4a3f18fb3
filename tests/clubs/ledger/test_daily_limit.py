from dataclasses import replace

import pytest

from clubs.ledger import books, daily_limit
from clubs.rewards import luck, tasks
from common.errors import Refused
from tables.actions import hosting, players
from tables.actions.table import run
from tables.engine.hand.moves import Luck, Show
from tables.engine.rules.house import Chips
from tables.engine.table.commands import Autoplay, Leave, Ready
from tests.support.clubs import HUGE, bets, only_task, ranked, told, with_a_bot
from tests.support.engine import FIXED, cards
from tests.support.world import (
    BULL_5,
    BULL_8,
    NO_BULL,
    assert_clean_audit,
    move,
    play_hand,
    play_until,
    table_of,
    wallet,
)


@pytest.mark.parametrize("stands_up", [True, False])
def test_millions_won_from_a_bot_go_back_but_for_the_days_limit(world, rig, stands_up):
    rig(BULL_8, BULL_5)
    room, bot = with_a_bot(world, world.ann, rules=HUGE, stack=6)
    bets(room, {bot: 1_000_000})
    run(room.pk, Leave(world.ann.pk, stands_up))
    play_until(room)
    assert (books.chips_of(world.ann.pk), ranked(world)) == (10_000 + 3000 - 1, [])
    assert "3,000 a day at most, so 2,997,000 went back" in told(world.ann, room)
    assert_clean_audit()


def test_a_loss_to_bots_can_be_won_back_and_the_limit_starts_again_each_day(
    world, rig, time_machine
):
    time_machine.move_to("2030-01-01 12:00+00:00")
    world.set(daily_limit=100)
    (room, bot), stacks = with_a_bot(world, world.ann, rules=replace(FIXED, fee=0)), []
    for wins, hours in (True, 0), (True, 0), (False, 0), (True, 0), (True, 12):
        time_machine.shift(hours * 3600)
        rig(*((BULL_8, BULL_5) if wins else (BULL_5, BULL_8)))
        bets(room, {bot: 50})
        play_until(room)
        stacks.append(table_of(room).seats[0].stack)
    assert stacks == [1100, 1100, 950, 1100, 1200]


def test_a_banker_cannot_pass_a_bots_chips_to_a_friend_within_the_hand(world, rig):
    rig(BULL_5, BULL_8, NO_BULL)
    world.set(daily_limit=10)
    room = world.room(world.ann, rules=replace(HUGE, bet_steps=(1, 1000), fee=0), stack=6)
    players.sit(room.pk, world.bob.pk, 9000)
    hosting.add_bot(room.pk, world.ann.pk)
    bets(room, {world.bob.pk: 1000, table_of(room).seats[2].person.member: 1000})
    play_until(room)
    assert [seat.stack for seat in table_of(room).seats[:2]] == [0, 9016]
    assert ranked(world) == [("Bob", 1, 1, 16), ("Ann", 1, 0, -16)]
    assert_clean_audit()


def test_autoplays_next_hand_is_dealt_to_the_stack_that_was_kept(world, rig):
    rig(BULL_8, BULL_5)
    room, bot = with_a_bot(world, world.ann, rules=HUGE, stack=6)
    bets(room, {bot: 1_000_000})
    players.sit(room.pk, world.bob.pk, 6)
    run(room.pk, Leave(bot))
    move(room, world.ann, Show(cards("KS QS JS")))
    run(room.pk, Autoplay(world.ann.pk, on=True))
    play_until(room)
    run(room.pk, Ready(world.bob.pk, 2))
    assert [player.stack for player in table_of(room).running.players] == [3005, 6]


def test_a_luck_card_pays_what_is_left_and_is_then_kept_for_tomorrow(world, rig):
    rig(BULL_8, BULL_5)
    world.set(daily_limit=20)
    room = world.room(world.ann, world.bob)
    for _ in range(2):
        luck.give(world.admin, world.ann, "double", None)
    players.play_luck(room.pk, world.ann.pk, 1, Luck.DOUBLE)
    play_hand(room)
    with pytest.raises(Refused, match="Keep this card"):
        players.play_luck(room.pk, world.ann.pk, 2, Luck.DOUBLE)
    assert (wallet(world.ann), luck.held(world.ann.pk).count()) == (9020, 1)
    assert_clean_audit()


def test_rewards_earned_in_a_score_room_wait_once_the_limit_is_reached(world, time_machine):
    time_machine.move_to("2030-01-01 12:00+00:00")
    world.set(daily_limit=250)
    task = only_task(world, "random", within_hands=1)
    room, _ = with_a_bot(world, world.ann, rules=replace(FIXED, chips=Chips.SCORE))

    def claim():
        tasks.claim(world.ann, task.pk, tasks.lines_of(world.club, world.ann.pk)[0].period)

    for _ in range(2):
        play_hand(room)
        claim()
        play_hand(room)  # The next task is drawn as a hand ends.
    play_hand(room)
    with pytest.raises(Refused, match="claim it tomorrow"):
        claim()
    time_machine.shift(24 * 3600)
    claim()
    assert wallet(world.ann) == 10_300


@pytest.mark.parametrize(("kind", "left"), [("milestone", 0), ("event", 50)])
def test_a_reward_above_the_limit_is_paid_and_an_events_is_not_counted(world, kind, left):
    world.set(daily_limit=50)
    task = only_task(world, kind)
    play_hand(world.room(world.ann, world.bob))
    tasks.claim(world.ann, task.pk, "")
    assert (wallet(world.ann), daily_limit.left_today(world.club, world.ann.pk)) == (9100, left)
