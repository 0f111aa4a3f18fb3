"""A night as it stands: its leaderboard, its tables, and one member's part in it."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from clubs.models import Member
from tables.engine.table.state import Table

from . import draw, points
from .models import Entry, Match, Night


class Row(NamedTuple):
    member: Member
    points: int
    score: int
    table: int | None
    has_left: bool


@dataclass(frozen=True)
class Board:
    rows: list[Row]
    """Those who have played or are playing, best first, as if this round ended now."""
    tables: list[tuple[Match, Table]]
    waiting: list[Entry]
    """Those who are coming, and have yet to play."""
    not_coming: list[Entry]
    mine: Entry | None
    my_match: Match | None
    """While it has hands to play."""
    minutes_left: int


def board(night: Night, me: Member) -> Board:
    entries = list(night.entries.select_related("member__user").order_by("pk"))
    matches = night.matches.filter(round=night.round).select_related("room")
    is_playing = night.state == Night.State.PLAYING
    tables = [(match, match.room.table) for match in matches] if is_playing else []
    so_far = {each.member: (m, each) for m, table in tables for each in points.earned(table)}
    rows = {}
    for entry in entries:
        match, earned = so_far.get(entry.member_id, (None, draw.Standing(entry.member_id)))
        if entry.rounds or match:
            totals = entry.points + earned.points, entry.score + earned.score
            has_left = not (entry.is_here or night.is_over)
            rows[entry] = Row(entry.member, *totals, match.number if match else None, has_left)
    if night.state == Night.State.ENDED:
        order = [rows[entry] for entry in sorted(rows, key=lambda entry: entry.place or 0)]
    else:
        by_member = {row.member.pk: row for row in rows.values()}
        standings = [draw.Standing(pk, row.points, row.score) for pk, row in by_member.items()]
        order = [by_member[each.member] for each in draw.ranked(standings, night.seed)]
    others = [entry for entry in entries if entry not in rows and entry.member.is_active]
    seated = (m for m, table in tables if table.find(me.pk) and not table.sitting_is_over)
    return Board(
        order,
        tables,
        [entry for entry in others if entry.is_coming],
        [entry for entry in others if not entry.is_coming],
        next((entry for entry in entries if entry.member_id == me.pk), None),
        next(seated, None),
        ceil(night.seconds_to_go / 60),
    )
