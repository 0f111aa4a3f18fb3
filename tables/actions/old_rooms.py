"""Reaching all of a person's or a club's rooms without holding up other tables.

There may be thousands, and changing a table takes a millisecond under the write lock. So only those
in use change at once. The rest are marked in one statement, and a job takes a few at a time.
"""

from typing import Any

from django.db.models import F, Q, QuerySet

from clubs.models import Member
from tables.engine.table.commands import Close, Rename
from tables.models import Room, Seat

from .people import person
from .table import lock_in_order, locked

NEWEST_AT_ONCE = 5


def in_use(rooms: QuerySet[Room]) -> list[int]:
    """Lock and return the newest few, and those where anyone sits."""
    newest = rooms.order_by("-pk").values("pk")[:NEWEST_AT_ONCE]
    return lock_in_order(rooms.filter(Q(pk__in=newest) | Q(pk__in=Seat.objects.values("room"))))


def change(rooms: QuerySet[Room], **fields: Any) -> None:
    """Set fields outside their tables. An open page hears of it at its next check, within 2 s."""
    rooms.update(**fields, revision=F("revision") + 1, version=F("version") + 1)


def leave_to_the_job(rooms: QuerySet[Room], *, but: list[int]) -> None:
    rooms.exclude(pk__in=but).update(is_stale=True)


def stale() -> QuerySet[Room]:
    return Room.objects.filter(is_stale=True)


def bring_up_to_date(room_id: int) -> None:
    """Give all whom its table remembers their present names, and close it if its code has gone."""
    with locked(room_id) as live:
        table = live.table
        named = {score.member for score in (*table.scores, *table.final)}
        named |= {*table.may_return, *(seat.person.member for seat in table.departed)}
        for member in Member.objects.filter(pk__in=named).select_related(
            "user", "merged_into__user"
        ):
            if not table.find(member.pk):
                formerly = member.pk if member.merged_into else None
                live.apply(Rename(person(member.current), formerly))
        if live.room().code is None and not table.closed:
            live.apply(Close())
        Room.objects.filter(pk=room_id).update(is_stale=False)
