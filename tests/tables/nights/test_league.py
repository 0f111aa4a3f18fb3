from dataclasses import replace

from clubs.actions import clubs
from tables.engine.rules.house import HOME, BankerMode
from tables.nights import league
from tests.support.nights import begin_night, plan_night, play_round, seated
from tests.support.world import (
    BULL_5,
    BULL_8,
)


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
