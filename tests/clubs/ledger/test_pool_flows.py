from clubs.ledger import chips, pool_flows
from clubs.models import Reason
from clubs.rewards import luck
from tables.actions import players
from tables.engine.hand.moves import Luck
from tests.support.clubs import HUGE, bets, with_a_bot
from tests.support.world import (
    BULL_5,
    BULL_8,
    client_of,
    play_until,
    post_charges,
)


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
