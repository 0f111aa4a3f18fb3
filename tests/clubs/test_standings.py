import re
from dataclasses import replace
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from clubs import standings
from clubs.actions import clubs
from clubs.ledger import chips
from clubs.models import Tally
from tables.actions import hosting
from tables.engine.rules.house import Chips
from tables.engine.table.commands import NameBanker
from tests.support.clubs import bets, ranked, with_a_bot
from tests.support.engine import FIXED
from tests.support.world import BULL_5, BULL_8, NO_BULL, client_of, play_hand, play_until


def test_a_season_that_is_not_a_number_is_refused(world):
    answer = client_of(world.ann).get(f"/clubs/{world.club.pk}/standings/?season=last")
    assert answer.status_code == 400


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
    counted = sorted(Tally.objects.filter(is_scored=False).values_list(*columns))
    Tally.objects.update(hands=9, wins=9, net=10**6, from_bots=0)
    upgrade = import_module("tables.migrations.0007_standings_without_bots")
    upgrade.count_without_bots(apps, SimpleNamespace(connection=connection))
    assert sorted(Tally.objects.filter(is_scored=False).values_list(*columns)) == counted


def test_standings_count_play_alone_by_the_clubs_days_weeks_and_seasons(world, rig, time_machine):
    rig(BULL_8, BULL_5)
    world.set(time_zone="Asia/Shanghai")
    room = world.room(world.ann, world.bob, rules=replace(FIXED, clocks=None))
    chips.grant(world.owner, world.bob, 9999, "")
    sunday, monday, tuesday = "2030-01-06 15:00", "2030-01-06 17:00", "2030-01-08 01:00"
    for moment in sunday, monday, tuesday:
        time_machine.move_to(f"{moment}+00:00")
        play_hand(room)
    for _ in range(2):
        clubs.start_season(world.admin, ending=1)
    play_hand(room)
    world.club.refresh_from_db()
    nets = {
        period: [member.net for member in standings.standings(world.club, period)]
        for period in standings.Period
    }
    assert nets == {"day": [60, -60], "week": [90, -90], "season": [30, -30], "all": [120, -120]}
    assert world.club.season == 2


def test_those_who_are_level_share_a_place(world, rig):
    rig(NO_BULL, BULL_5, "KD QD JD 2D 3D")
    play_hand(world.room(world.owner, world.ann, world.bob))
    for page in "", "standings/":
        text = client_of(world.ann).get(f"/clubs/{world.club.pk}/{page}").text
        assert re.findall(r"<td>(\d)</td>", text) == ["1", "1", "3"]
