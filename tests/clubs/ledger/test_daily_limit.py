"""What the pool pays a member in a day, what they owe it, and what the standings count."""

from dataclasses import replace
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from accounts.actions import absorb_guest
from clubs import standings
from clubs.actions import clubs, members
from clubs.ledger import books, chips, daily_limit, debts, pool_flows
from clubs.models import Reason, Tally
from clubs.rewards import luck, tasks
from common.errors import Refused
from tables.actions import hosting, players
from tables.actions.table import run
from tables.engine.hand.moves import Bet, Luck, Show
from tables.engine.rules.house import Chips
from tables.engine.table.commands import Autoplay, Leave, NameBanker, Ready
from tables.models import Hand
from tables.notices.reading import at_table
from tests.clubs.rewards.test_tasks import only_task
from tests.support.engine import cards
from tests.support.world import (
    BULL_5,
    BULL_8,
    FIXED,
    NO_BULL,
    assert_clean_audit,
    client_of,
    guest,
    move,
    play_hand,
    play_until,
    post_charges,
    start_hand,
    table_of,
    wallet,
)

HUGE = replace(FIXED, bet_steps=(1, 1_000_000), least_buy_in=6, most_buy_in=10**9)


def with_a_bot(world, *people, rules=FIXED, stack=1000):
    room = world.room(*people, rules=rules, stack=stack)
    hosting.add_bot(room.pk, people[0].pk)
    return room, table_of(room).seats[-1].person.member


def bets(room, stakes):
    start_hand(room)
    for member, stake in stakes.items():
        move(room, SimpleNamespace(pk=member), Bet((stake,)))


def ranked(world, period="all"):
    return [(m.name, m.hands, m.wins, m.net) for m in standings.standings(world.club, period)]


def told(member, room):
    return " ".join(
        str(each) for notice in at_table(member.pk, room.pk) for each in notice.sentences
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


def test_standings_count_only_what_passed_between_people_also_after_the_upgrade(world, rig):
    rig(BULL_5, BULL_8, NO_BULL)
    room, bot = with_a_bot(world, world.ann, world.bob)
    bets(room, {world.bob.pk: 10, bot: 100})
    play_until(room)
    clubs.start_season(world.admin, 1)
    play_hand(room)
    hosting.command(room.pk, world.ann.pk, NameBanker(bot))
    play_hand(room)
    play_hand(with_a_bot(world, world.admin)[0])
    play_hand(world.room(world.ann, world.bob, rules=replace(FIXED, chips=Chips.SCORE)))
    assert ranked(world) == [("Bob", 2, 2, 60), ("Ann", 2, 0, -60)]
    columns = "member", "day", "season", "hands", "wins", "net", "from_bots"
    counted = sorted(Tally.objects.values_list(*columns))
    Tally.objects.update(hands=9, wins=9, net=10**6, from_bots=0)
    upgrade = import_module("tables.migrations.0007_standings_without_bots")
    upgrade.count_without_bots(apps, SimpleNamespace(connection=connection))
    assert sorted(Tally.objects.values_list(*columns)) == counted


def quit_with_parked_chips(world, member, *parked):
    rules = replace(FIXED, most_buy_in=10_000)
    others = [world.room(member, rules=rules, stack=stack) for stack in parked]
    room = world.room(world.ann, member, stack=200)
    start_hand(room)
    players.force_quit(room.pk, member.pk, 1, 501)
    return room, others


def test_what_a_quit_could_not_take_is_taken_as_parked_chips_come_back(world):
    room, others = quit_with_parked_chips(world, world.bob, 200, 9600)
    assert "You owe the pool 301" in told(world.bob, room)
    assert "You owe the pool 301" in client_of(world.bob).get(world.club.get_absolute_url()).text
    seen = []
    for other in others:
        assert_clean_audit()
        run(other.pk, Leave(world.bob.pk))
        seen.append((wallet(world.bob), debts.owed_by(world.bob.pk)))
    assert seen == [(0, 101), (10_000 - 501, 0)]
    assert told(world.bob, others[1]) == "101 that you owed the pool came out of your wallet."
    assert "You owe" not in told(world.bob, room)
    assert_clean_audit()


def test_a_pardon_cancels_what_is_still_owed(world):
    quit_with_parked_chips(world, world.bob, 9800)
    post_charges(world.club)
    chips.pardon(world.admin, Hand.objects.get().pk)
    assert (books.chips_of(world.bob.pk), debts.owed_by(world.bob.pk)) == (9999, 0)
    assert_clean_audit()


def test_joining_two_memberships_sheds_no_debt_and_keeps_no_parked_starting_chips(world):
    second = members.join(guest("Bob again"), world.club)
    quit_with_parked_chips(world, second, 9800)
    parked = world.room(world.bob, rules=replace(FIXED, most_buy_in=10_000), stack=10_000)
    daily_limit.count(world.club, {world.bob.pk: 1000, second.pk: 1500})
    absorb_guest(world.bob.user, second.user)
    kept = world.club.members.get(user=world.bob.user)
    for room in world.club.rooms.all():
        hosting.close(room.pk, world.owner.pk)
    assert table_of(parked).seats == ()
    assert (wallet(kept), daily_limit.left_today(world.club, kept.pk)) == (10_000 - 501, 500)
    assert_clean_audit()


def test_relief_is_not_paid_again_to_a_joined_membership(world):
    second = members.join(guest("Bob again"), world.club)
    for member in world.bob, second:
        chips.grant(world.owner, member, -10_000, "")
    chips.claim_relief(world.bob)
    absorb_guest(world.bob.user, second.user)
    assert (wallet(second), chips.relief_due(world.club, second.pk)) == (0, 0)


def test_the_pools_chart_adds_up_to_what_members_hold_by_the_clubs_weeks(world, rig, time_machine):
    rig(BULL_8, BULL_5)
    world.set(time_zone="Asia/Shanghai")
    this_week = pool_flows.weeks(world.club)[0].monday
    time_machine.move_to(world.club.start_of(this_week).timestamp() + 7 * 24 * 3600 + 60)
    room, bot = with_a_bot(world, world.ann, rules=HUGE)
    luck.give(world.admin, world.ann, "double", None)
    players.play_luck(room.pk, world.ann.pk, 1, Luck.DOUBLE)
    bets(room, {bot: 1_000_000})
    play_until(room)
    chips.grant(world.owner, world.bob, -999, "")
    post_charges(world.club)
    weeks = pool_flows.weeks(world.club)
    paid = [{"grants": -999, "bots": 3000, "fees": -1}, {"starting": 40_000}]
    assert ([week.paid for week in weeks], pool_flows.balance(world.club)) == (paid, -42_000)
    zero, (bars, _) = pool_flows.bars(weeks)
    assert (zero, [bar.x for bar in bars]) == (2.44, [0, 2.44, 0])
    assert "+2,000" in client_of(world.admin).get(f"/clubs/{world.club.pk}/pool/").text


def test_the_chart_has_a_cause_for_every_reason_that_can_touch_the_pool():
    left_out = {Reason.BUY_IN, Reason.STAND_UP, Reason.MERGE, Reason.OVER_LIMIT}
    assert set(Reason) - set(pool_flows._CAUSES) == left_out
