import re
from dataclasses import replace

import pytest

from accounts import actions as accounts
from clubs.actions import clubs, members
from niuniu.celery import app
from tables import jobs
from tables.actions import hosting, idle, players
from tables.actions.rows import stretches
from tables.actions.table import run
from tables.engine.cards.classes import ALL_CLASSES, PLAIN, RARITY
from tables.engine.rules.house import Ties
from tables.engine.table.commands import PlayAgain, ProposeEnd, Vote
from tables.models import Hand, Sitting
from tests.support.clubs import with_a_bot
from tests.support.recount import assert_agrees_with_the_export
from tests.support.standings import ENDLESS, SCORED, count_what_is_due, shown
from tests.support.world import BULL_5, BULL_8, NO_BULL, guest, play_hand, start_hand

ONE_HAND = ["1 Ann +3 1/1", "2 Bob −3 1/0"]
TWO_HANDS = ["1 Ann +6 1/1", "2 Bob −6 1/0"]


@pytest.fixture(autouse=True)
def ann_wins_three_bets_a_hand(rig, time_machine):
    time_machine.move_to("2030-01-08 20:00+00:00")
    rig(BULL_8, BULL_5)


def test_a_sitting_counts_with_its_last_hand_and_not_before(world):
    room = world.room(world.ann, world.bob, rules=SCORED)
    play_hand(room)
    count_what_is_due(minutes=50)
    assert shown(world.ann) == []
    play_hand(room)
    assert shown(world.ann) == TWO_HANDS
    run(room.pk, PlayAgain(world.ann.pk, 1))
    play_hand(room)
    play_hand(room)
    assert shown(world.ann) == ["1 Ann +12 2/2", "2 Bob −12 2/0"]


@pytest.mark.parametrize("rules", [SCORED, ENDLESS])
@pytest.mark.parametrize("ending", ["vote", "closed", "idle"])
def test_a_sitting_that_is_cut_short_counts_once(world, time_machine, rules, ending):
    room = world.room(world.ann, world.bob, rules=rules)
    play_hand(room)
    if ending == "vote":
        run(room.pk, ProposeEnd(world.ann.pk))
        run(room.pk, Vote(world.bob.pk, agrees=True))
    elif ending == "closed":
        hosting.close(room.pk, world.ann.pk)
    else:
        count_what_is_due(minutes=61)
        time_machine.shift(15 * 86_400)
        idle.vacate(room.pk)
    assert shown(world.ann) == ONE_HAND
    if ending != "closed":
        hosting.close(room.pk, world.ann.pk)
    count_what_is_due(days=1)
    assert shown(world.ann) == ONE_HAND


def test_the_job_keeps_up_with_a_sitting_that_has_no_end(world, rig, time_machine, monkeypatch):
    monkeypatch.setitem(app.conf, "task_always_eager", True)
    monkeypatch.setattr(stretches, "HANDS_AT_ONCE", 1)
    play_hand(room := world.room(world.ann, world.bob, rules=ENDLESS))
    for seconds, expected in (170, []), (20, ONE_HAND):
        time_machine.shift(seconds)
        jobs.look_for_sittings_to_count()
        assert shown(world.ann) == expected
    rig(BULL_5, BULL_8)
    for _ in range(3):
        play_hand(room)
    hosting.close(room.pk, world.ann.pk)
    assert shown(world.ann) == ["1 Ann 0 1/0", "1 Bob 0 1/0"], "a long one is left to the job"
    jobs.look_for_sittings_to_count()
    assert shown(world.ann) == ["1 Bob +6 1/1", "2 Ann −6 1/0"]
    assert jobs.look_for_sittings_to_count.name in {
        entry["task"] for entry in app.conf.beat_schedule.values()
    }


def test_a_sitting_stays_in_the_evening_and_season_it_began_in_until_a_break(world, time_machine):
    room = world.room(world.ann, world.bob, rules=ENDLESS)
    time_machine.move_to("2030-01-09 05:50+00:00")
    play_hand(room)
    clubs.start_season(world.owner, 1)
    for moment in "06:10", "20:00":
        time_machine.move_to(f"2030-01-09 {moment}+00:00")
        play_hand(room)
    hosting.close(room.pk, world.ann.pk)
    assert shown(world.ann, "period=yesterday") == shown(world.ann, "season=1") == TWO_HANDS
    assert shown(world.ann, "period=day") == shown(world.ann, "season=2") == ONE_HAND


def test_each_hand_is_in_its_own_smallest_bet_and_the_crown_wins_the_sitting(world, rig):
    room = world.room(world.ann, world.bob, rules=SCORED)
    play_hand(room)
    hosting.change_rules(room.pk, world.ann.pk, replace(SCORED, bet_steps=(100,)))
    rig(NO_BULL, BULL_5)
    play_hand(room)
    assert Sitting.objects.get().winners == [world.bob]
    assert shown(world.ann) == ["1 Ann +2 1/0", "2 Bob −2 1/1"]


def test_those_who_tie_for_first_all_win_and_in_a_draw_nobody_does(world, rig):
    rig(NO_BULL, BULL_5, "KD QD JD 2D 3D")
    play_hand(world.room(world.owner, world.ann, world.bob, rules=replace(SCORED, hands=1)))
    rig(BULL_5, "KD QD JD 2D 3D")
    play_hand(world.room(world.ann, world.bob, rules=replace(SCORED, hands=1, ties=Ties.NOBODY)))
    assert shown(world.ann) == ["1 Ann +1 2/1", "1 Bob +1 2/1", "3 Owner −2 1/0"]


def test_bots_earn_nobody_anything(world, rig):
    rig(BULL_5, BULL_8, NO_BULL)
    for people in [world.admin], [world.ann, world.bob]:
        room, _ = with_a_bot(world, *people, rules=replace(SCORED, hands=1))
        play_hand(room)
    assert shown(world.ann) == ["1 Bob +3 1/1", "2 Ann −3 1/0"]


@pytest.mark.parametrize(
    ("rules", "hands", "expected"),
    [
        (ENDLESS, 1, ONE_HAND),
        (SCORED, 1, ["1 Bob −3 1/0", "2 Ann −47 1/0"]),
        (SCORED, 0, []),
    ],
)
def test_a_void_hand_costs_only_what_it_takes_off_a_score(world, rules, hands, expected):
    room = world.room(world.ann, world.bob, rules=rules)
    for _ in range(hands):
        play_hand(room)
    start_hand(room)
    players.force_quit(room.pk, world.ann.pk, hands + 1, 10_000)
    hosting.close(room.pk, world.owner.pk)
    count_what_is_due(days=1)
    assert shown(world.ann) == expected


def test_two_who_turn_out_to_be_one_have_played_each_sitting_once(world, rig):
    rig(NO_BULL, BULL_5, BULL_8)
    twin, rules = members.join(guest("Twin"), world.club), replace(SCORED, hands=1)
    for seated in [twin, world.bob], [world.bob, world.ann, twin], [world.ann, twin]:
        play_hand(world.room(*seated, rules=rules))
    play_hand(world.room(world.bob, twin, rules=SCORED))
    accounts.absorb_guest(world.ann.user, twin.user)
    count_what_is_due(days=1)
    assert [line.split()[1::2] for line in shown(world.bob)] == [["Ann", "3/2"], ["Bob", "3/1"]]
    assert_agrees_with_the_export(world.club)
    assert not world.club.totals.filter(member__status="merged").exists()


def test_a_hand_is_counted_without_its_cards_and_a_damaged_one_is_skipped(world):
    room = world.room(world.ann, world.bob, rules=ENDLESS)
    play_hand(room)
    play_hand(room)
    damaged, bare = Hand.objects.order_by("pk")
    damaged.record, bare.record = "{", re.sub(r'"(cards|picked)":\[.*?\]', r'"\1":[]', bare.record)
    Hand.objects.bulk_update([damaged, bare], ["record"])
    hosting.close(room.pk, world.ann.pk)
    assert shown(world.ann) == ONE_HAND


def test_every_great_hand_has_a_rarity_of_its_own():
    assert set(RARITY) == set(ALL_CLASSES) - set(PLAIN[:10])
    assert len(set(RARITY.values())) == len(RARITY)
