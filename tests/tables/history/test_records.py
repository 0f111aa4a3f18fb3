"""A club's past, counted three ways: as it was played, by the upgrade, and from its export."""

import random
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from accounts import actions as accounts
from clubs.actions import clubs, members
from clubs.models import Total
from tables.actions import hosting, players
from tables.engine.hand.moves import Bet
from tables.engine.hand.state import Phase
from tables.engine.rules.house import CLASSIC, HOME, NGAU, PARTY, BankerMode
from tables.engine.table.commands import NameBanker
from tables.history import exports
from tables.models import GreatHand, Rivalry, Stretch
from tests.support import recount
from tests.support.clubs import bets, ranked, with_a_bot
from tests.support.nights import plan_night, whole_night
from tests.support.standings import ENDLESS, SCORED, count_what_is_due
from tests.support.world import (
    BULL_5,
    BULL_8,
    NO_BULL,
    guest,
    move,
    play_hand,
    play_until,
    start_hand,
    table_of,
)

GAMES = (
    replace(PARTY, hands=3),
    replace(CLASSIC, bet_steps=(3, 5, 10)),
    replace(NGAU, hands=4),
    replace(HOME, banker=BankerMode.NONE, bet_steps=(20,)),
    SCORED,
)


def live_through_a_winter(world, time_machine, dice):
    time_machine.move_to(start := datetime(2029, 12, 27, 15, 40, tzinfo=UTC))
    world.set(time_zone="Asia/Shanghai")
    twin, gone = (members.join(guest(name), world.club) for name in ("Twin", "Gone"))
    people = world.owner, world.admin, world.ann, world.bob, twin, gone
    kitchen = world.room(world.ann, twin, world.bob, rules=ENDLESS)

    def play(room):
        start_hand(room)
        play_until(room, Phase.BET)
        hand = table_of(room).running
        for seat in hand.waiting_for() if hand and hand.rules.bet_steps == (3, 5, 10) else ():
            move(room, SimpleNamespace(pk=hand.player(seat).member), Bet((dice.choice((5, 10)),)))
        play_until(room)
        time_machine.shift(timedelta(minutes=dice.choice((1, 9, 25))))
        count_what_is_due()

    for turn, day in enumerate((0, 1, 4, 4.25, 5, 6, 12, 13, 36, 37)):
        time_machine.move_to(start + timedelta(days=day))
        seated, rules = dice.sample(people, dice.randint(2, 3)), GAMES[turn % len(GAMES)]
        room = world.room(*seated, rules=replace(rules, clocks=None))
        if turn % 3 == 1:
            hosting.add_bot(room.pk, seated[0].pk)
        for _ in range(rules.hands or 2):
            play(room)
            if turn == 4:
                start_hand(room)
                players.force_quit(room.pk, seated[1].pk, 2, 10_000)
                break
        play(kitchen)
        if turn % 2:
            hosting.close(room.pk, world.owner.pk)
        if turn == 5:
            clubs.start_season(world.owner, 1)
    whole_night(plan_night(world.owner, rounds=1, hands=2), world.owner, world.ann, world.bob)
    accounts.absorb_guest(world.ann.user, twin.user)
    accounts.delete_account(gone.user)
    count_what_is_due(days=1)


def before_the_upgrade():
    """The models as they then were, with an empty table of tallies."""
    apps = (
        MigrationLoader(None)
        .project_state([("clubs", "0016_totals"), ("tables", "0020_records")])
        .apps
    )
    tally = apps.get_model("clubs", "Tally")
    editor = connection.schema_editor()
    editor.deferred_sql = []  # SQLite cannot enter it inside a test's transaction.
    editor.create_model(tally)
    return apps, tally.objects


def upgrade(name, step, apps):
    getattr(import_module(f"tables.migrations.{name}"), step)(
        apps, SimpleNamespace(connection=connection)
    )


def count_the_past_again(apps):
    for model in Total, Stretch, Rivalry, GreatHand:
        model.objects.all().delete()
    upgrade("0021_count_past_sittings", "count_the_past", apps)


@pytest.mark.slow
def test_the_standings_records_and_yearbooks_agree_with_the_export(
    world, time_machine, monkeypatch
):
    dice = random.Random(5)
    for module in "rooms", "table":
        monkeypatch.setattr(f"tables.actions.{module}.new_seed", lambda: dice.randbytes(32).hex())
    live_through_a_winter(world, time_machine, dice)
    figures = recount.assert_agrees_with_the_export(world.club)
    assert figures["yearbook", 2029]["hand"]
    assert figures["yearbook", 2030]["sizes"][1] > 10
    assert any(line[3] % 1 for line in figures["sittings", "all", 0].values()), "thirds of a bet"

    apps, tallies = before_the_upgrade()
    starts = world.club.acts.filter(kind="season").values_list("created_at", flat=True)
    days = {}
    for line in exports.json_lines(world.club.hands.all()):
        hand = recount.read(line, world.club.zone, starts)
        for member, net in () if hand.is_scored else hand.nets:
            counts = days.setdefault((member, hand.at.date(), hand.season), Counter())
            counts.update(hands=1, wins=int(net > 0), net=net)
    for (member, day, season), counts in days.items():
        tallies.create(member_id=member, day=day, season=season, **counts)
    count_the_past_again(apps)
    assert recount.assert_agrees_with_the_export(world.club) == figures


def test_chips_count_only_what_passed_between_people_also_after_the_upgrades(world, rig):
    rig(BULL_5, BULL_8, NO_BULL)
    room, bot = with_a_bot(world, world.ann, world.bob)
    bets(room, {world.bob.pk: 10, bot: 100})
    play_until(room)
    clubs.start_season(world.admin, 1)
    play_hand(room)
    hosting.command(room.pk, world.ann.pk, NameBanker(bot))
    play_hand(room)
    play_hand(with_a_bot(world, world.admin)[0])
    play_hand(world.room(world.ann, world.bob, rules=SCORED))
    assert ranked(world) == [("Bob", 2, 2, 60), ("Ann", 2, 0, -60)]
    columns = "member", "period", "number", "played", "won", "net", "from_bots"
    chips = Total.objects.filter(board="chips").values_list(*columns)
    counted = sorted(chips.all())
    apps, tallies = before_the_upgrade()
    day = world.club.today()
    tallies.create(member_id=world.ann.pk, day=day, season=1, hands=9, wins=9, net=10**6)
    upgrade("0007_standings_without_bots", "count_without_bots", apps)
    count_the_past_again(apps)
    assert sorted(chips.all()) == counted
