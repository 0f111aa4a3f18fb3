"""The daily limit on what a member draws from the pool: from bots, luck cards and tasks.

Hold the ledger's lock from asking what is left until the draw is counted.
"""

from collections.abc import Mapping

from clubs.models import Club, Draw, Member
from common import sql

_TODAY = "SELECT chips FROM clubs_draw WHERE member_id = %s AND day = %s"


def left_today(club: Club, member_id: int) -> int:
    """What the member may still draw today: more than the limit, if they have lost to bots."""
    rows = sql.fetch(_TODAY, member_id, sql.day(club.today()))
    return max(club.daily_limit - (int(rows[0][0]) if rows else 0), 0)


def count(club: Club, chips_by_member: Mapping[int, int]) -> None:
    today = sql.day(club.today())
    rows = [(member, today, chips) for member, chips in chips_by_member.items() if chips]
    sql.add_to(Draw, "member_id day", "chips", rows)


def merge(old: Member, kept: Member) -> None:
    rows = [(kept.pk, sql.day(draw.day), draw.chips) for draw in old.draws.all()]
    sql.add_to(Draw, "member_id day", "chips", rows)
    old.draws.all().delete()
