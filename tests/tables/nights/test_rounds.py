import hashlib
import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.utils import timezone
from icalendar import Calendar

from clubs.actions import clubs, members, returns
from clubs.models import AdminAct, Reason
from clubs.rewards import luck
from common.errors import Refused
from tables.actions import clocks, hosting, players, rooms
from tables.actions.table import run
from tables.engine.rules.house import CLASSIC, HOME, BankerMode
from tables.engine.table.commands import Leave, Pause, ProposeEnd, SetAway
from tables.history.exports import json_lines
from tables.models import Notice
from tables.nights import draw, league, plans, points, rounds
from tables.nights.board import board
from tables.nights.models import Night
from tests.support.nights import advance, begin_night, plan_night, rooms_of, when_due
from tests.support.pages import Browser
from tests.support.world import (
    BULL_5,
    BULL_8,
    assert_clean_audit,
    client_of,
    guest,
    play_hand,
    play_until,
    run_out_the_clock,
    start_hand,
    table_of,
    wallet,
)
from tools.night import points_from

State = Night.State


def seated(room):
    return [seat.person.member for seat in table_of(room).seats]


def play_round(night):
    for room in rooms_of(night):
        while not table_of(room).sitting_is_over:
            play_hand(room)
    advance(night)


def whole_night(night, *people):
    while not night.is_over:
        begin_night(night, *people)
        play_round(night)
    return night


@pytest.mark.parametrize("seats", range(3, 11))
def test_tables_are_few_and_even_and_nobody_is_alone(seats):
    for count in range(2, 60):
        tables = draw.tables(range(count), seats)
        sizes = [len(table) for table in tables]
        assert [member for table in tables for member in table] == list(range(count))
        assert 2 <= min(sizes) <= max(sizes) <= min(seats, min(sizes) + 1)
        assert (len(tables) - 1) * seats < count


def test_points_run_from_ten_to_one_and_ties_share_their_places():
    assert points.by_place(2) == [10, 1]
    assert points.by_place(4) == [10, 7, 4, 1]
    assert points.by_place(6) == [10, 8, 6, 5, 3, 1]
    assert points.by_place(10) == list(range(10, 0, -1))
    assert [points.for_score(score, [5, 5, -3, -7]) for score in (5, -3, -7)] == [9, 4, 1]


def test_the_first_draw_follows_from_the_seed_that_was_sealed_and_the_next_from_standing(world):
    people = [world.join(f"P{n}") for n in range(7)]
    night = plan_night(world.owner)
    before = client_of(world.ann).get(night.get_absolute_url()).text
    assert hashlib.sha256(night.seed.encode()).hexdigest() in before
    assert night.seed not in before
    tables = [seated(room) for room in begin_night(night, *people)]
    assert night.seed in client_of(world.ann).get(night.get_absolute_url()).text
    lots = {hashlib.sha256(f"{night.seed}:{p.pk}".encode()).hexdigest(): p.pk for p in people}
    order = [lots[lot] for lot in sorted(lots)]
    assert tables == [order[:4], order[4:]]

    play_round(night)
    leaders = [row.member.pk for row in board(night, world.ann).rows]
    tables = [seated(room) for room in begin_night(night, world.ann)]
    assert tables == [leaders[:4], [*leaders[4:], world.ann.pk]]


def test_a_night_pays_its_prize_once_however_often_its_job_runs(world):
    night = plan_night(world.owner, prize_chips=700, prize_card="double")
    whole_night(night, world.ann, world.bob, world.admin)
    for _ in range(2):
        advance(night)
    winner = night.entries.get(place=1).member
    assert sorted(night.entries.values_list("place", "rounds")) == [(1, 2), (2, 2), (3, 2)]
    assert (wallet(winner), luck.held(winner.pk).count()) == (10_700, 1)
    assert world.club.transfers.exclude(reason=Reason.STARTING).count() == 1
    assert not world.club.rooms.exclude(code=None).exists()
    assert not Notice.objects.exists()
    exported = [json.loads(line) for line in json_lines(world.club.hands.all())]
    assert {e.member.name: e.points for e in night.entries.all()} == points_from(exported)
    assert_clean_audit()


def test_a_winner_who_has_been_banned_gets_no_prize(world):
    night = plan_night(world.owner, prize_chips=700, prize_card="double")
    begin_night(night, world.ann, world.bob)
    play_round(night)
    winner = night.entries.get(points=10).member
    members.moderate(world.owner, AdminAct.Kind.BAN, [winner.pk])
    plans.end(world.admin, night)
    assert night.entries.get(place=1).member == winner
    assert (wallet(winner), luck.held(winner.pk).count()) == (10_000, 0)


def test_only_those_who_are_there_are_drawn(world):
    night = plan_night(world.owner, starts_at=timezone.now() + timedelta(hours=2))
    for member in world.ann, world.bob, world.admin, world.owner:
        plans.answer(member, night, is_coming=True)
    plans.arrive(world.admin, night)  # Too early to count.
    with when_due(night, minutes=-5):
        plans.answer(world.owner, night, is_coming=False)
        for member in world.ann, world.bob, world.owner:
            plans.arrive(member, night)
        advance(night)
        assert night.state == State.PLANNED
    (room,) = begin_night(night)
    assert sorted(seated(room)) == [world.ann.pk, world.bob.pk]


def test_a_table_of_sleepers_plays_itself_out_and_they_miss_the_next_draw(world):
    night = plan_night(world.owner, hands=4, rules=replace(CLASSIC, clocks=None))
    (room,) = begin_night(night, world.ann, world.bob, world.admin)
    run(room.pk, SetAway(world.admin.pk, away=False))
    for _ in range(60):
        if not table_of(room).sitting_is_over:
            run_out_the_clock(room)
    assert [len(hand.played.players) for hand in room.hands.all()] == [3] * 4
    assert all(not step.by_clock for step in room.hands.last().played.steps)
    advance(night)
    assert [entry.member for entry in rounds.present(night)] == [world.admin]
    plans.arrive(world.bob, night)
    assert sorted(seated(begin_night(night)[0])) == [world.admin.pk, world.bob.pk]


def test_nobody_can_stop_a_match_or_slip_out_of_it(world):
    night = plan_night(world.owner, hands=3)
    (room,) = begin_night(night, world.ann, world.bob)
    start_hand(room)
    for attempt in (
        lambda: players.force_quit(room.pk, world.ann.pk, 1, 10_000),
        lambda: run(room.pk, ProposeEnd(world.ann.pk)),
        lambda: hosting.command(room.pk, world.owner.pk, Pause(True)),
        lambda: hosting.change_rules(room.pk, world.owner.pk, HOME),
    ):
        with pytest.raises(Refused, match="club night"):
            attempt()
    run(room.pk, Leave(world.ann.pk))
    plans.answer(world.bob, night, is_coming=False)
    assert [seat.autoplay for seat in table_of(room).seats] == [True, True]


def test_a_slow_table_finishes_its_hand_when_time_is_up_unless_it_is_given_more(world):
    night = plan_night(world.owner, hands=5)
    (room,) = begin_night(night, world.ann, world.bob)
    start_hand(room)
    with when_due(night, minutes=-1):
        plans.add_time(world.admin, night)
    with when_due(night, minutes=-1):
        advance(night)
        assert not table_of(room).is_last_hand
    with when_due(night):
        advance(night)
        assert night.state == State.PLAYING
        play_until(room)
        advance(night)
    assert (night.state, room.hands.count()) == (State.BREAK, 1)
    assert sorted(night.entries.values_list("points", flat=True)) == [1, 10]


def test_a_restart_gives_a_round_its_time_again_with_the_minutes_added_to_that_round(world):
    def minutes_after_a_restart():
        with when_due(night, minutes=60):
            clocks.restarting.send(None)
            night.refresh_from_db()
            return round(night.seconds_to_go / 60)

    night = plan_night(world.owner, hands=1)
    (room,) = begin_night(night, world.ann, world.bob)
    for _ in range(2):
        plans.add_time(world.admin, night)
    assert minutes_after_a_restart() == 2 + 10
    play_hand(room)
    advance(night)
    begin_night(night)
    assert (night.round, minutes_after_a_restart()) == (2, 2)


def test_a_ban_that_leaves_one_player_ends_that_table(world):
    night = plan_night(world.owner, hands=5)
    (room,) = begin_night(night, world.ann, world.bob)
    play_hand(room)
    members.moderate(world.owner, AdminAct.Kind.BAN, [world.bob.pk])
    advance(night)
    advance(night)
    assert night.state == State.BREAK
    with when_due(night, minutes=3):
        advance(night)
    assert (night.state, night.rounds) == (State.ENDED, 1)


def test_too_few_people_call_a_night_off_and_next_weeks_keeps_its_hour(world):
    friday = datetime(2031, 3, 28, 20, tzinfo=ZoneInfo("Europe/London"))
    night = plan_night(world.owner, starts_at=friday, weekly=True, time_zone="Europe/London")
    begin_night(night, world.ann)
    assert night.state == State.PLANNED
    with when_due(night, minutes=30):
        advance(night)
        advance(night)
    assert night.state == State.CANCELLED
    (coming,) = league.coming_up(world.ann)
    assert coming.starts_at == datetime(2031, 4, 4, 19, tzinfo=UTC)
    plans.cancel_for_good(world.admin, coming)
    assert not league.coming_up(world.ann)


def test_a_break_survives_the_clock_being_set_back(world):
    night = plan_night(world.owner)
    begin_night(night, world.ann, world.bob)
    play_round(night)
    with time_machine.travel(timezone.now() - timedelta(hours=1)) as clock:
        advance(night)
        clock.shift(rounds.BREAK)
        advance(night)
    assert night.round == 2


def test_an_admin_starts_extends_ends_and_cancels(world):
    night = plan_night(world.owner, starts_at=timezone.now() + timedelta(days=1), prize_chips=5)
    plans.start(world.admin, night)
    (room,) = begin_night(night, world.ann, world.bob)
    assert night.starts_at > timezone.now() + timedelta(hours=23)
    plans.add_round(world.admin, night)
    assert Night.objects.get().rounds == 3
    start_hand(room)
    plans.end(world.admin, night)
    play_until(room)
    advance(night)
    assert (night.state, night.rounds) == (State.ENDED, 1)
    with pytest.raises(Refused):
        plans.cancel(world.admin, night)

    other = plan_night(world.owner, prize_chips=5)
    begin_night(other, world.ann, world.bob)
    play_round(other)
    (room,) = begin_night(other)
    plans.cancel(world.admin, other)
    assert table_of(room).closed
    assert sum(line.points for line in league.table(world.club, 1)) == 11
    assert world.club.transfers.filter(reason=Reason.PRIZE).count() == 1
    assert world.club.acts.filter(kind=AdminAct.Kind.NIGHT).count() == 4
    assert "Ended early" in client_of(world.ann).get(f"/clubs/{world.club.pk}/log/").text


def test_nights_add_up_and_a_past_season_keeps_its_champion(world, rig):
    def won_by(winner):
        night = plan_night(world.owner, rounds=1, rules=replace(HOME, banker=BankerMode.NONE))
        (room,) = begin_night(night, world.ann, world.bob)
        rig(*(BULL_8 if member == winner.pk else BULL_5 for member in seated(room)))
        play_round(night)

    for winner in world.ann, world.bob, world.ann:
        won_by(winner)
    clubs.start_season(world.owner, 1)
    world.club.refresh_from_db()
    won_by(world.bob)
    first = [(line.member, line.points, line.won) for line in league.table(world.club, 1)]
    assert first == [(world.ann, 21, 2), (world.bob, 12, 1)]
    assert league.table(world.club, 2)[0].member == world.bob
    assert {n: line.member for n, line in league.champions(world.club).items()} == {1: world.ann}


def test_a_guest_who_gets_their_place_back_keeps_the_better_result(world):
    lost, again = (members.join(guest(name), world.club) for name in ("Lost", "Again"))
    night = whole_night(plan_night(world.owner), lost, again, world.ann)
    best = max(night.entries.filter(member__in=[lost, again]).values_list("points", flat=True))
    link = returns.make_link(world.owner, lost).get_absolute_url()
    Browser(again).fill(link)
    (kept,) = night.entries.exclude(member=world.ann)
    assert (kept.points, kept.member.merged_into) == (best, None)
    assert client_of(world.ann).get(night.get_absolute_url()).status_code == 200


def test_the_form_plans_a_score_sitting_and_a_calendar_reads_it(world):
    rooms.save_rules(world.owner, "Ours", replace(HOME, banker=BankerMode.FIXED, clocks=None))
    browser, url = Browser(world.admin), f"/clubs/{world.club.pk}/nights/new/"
    day = timezone.now().date() + timedelta(days=3)
    typed = {"name": "A;B,\\C", "starts_at": f"{day}T20:30", "weekly": "on", "hands": " １２ "}
    typed |= {"game": world.club.saved_rules.get().pk, "time_zone": "Asia/Shanghai"}
    assert "from now" in browser.fill(url, **typed | {"starts_at": "2020-01-01T20:00"}).text
    assert browser.fill(url, **typed | {"seats": "2"}).url == url
    browser.fill(url, **typed)
    night = Night.objects.get()
    rules = night.rules
    assert (rules.is_scored, rules.hands, rules.banker) == (True, 12, BankerMode.ROTATE)
    assert rules.clocks is not None
    browser.fill(f"{night.get_absolute_url()}edit/", rounds="5")
    night = Night.objects.get()
    assert (night.rounds, night.rules) == (5, rules)

    file = client_of(world.ann).get(f"{night.get_absolute_url()}night.ics")
    (event,) = Calendar.from_ical(file.content).events
    assert event.start == datetime(*day.timetuple()[:3], 12, 30, tzinfo=UTC)
    assert event["summary"] == "A;B,\\C · Friday"
    assert event["rrule"]["freq"] == ["WEEKLY"]
