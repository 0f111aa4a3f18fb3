"""Reaching all of a person's or a club's rooms without holding up other tables.

There may be thousands, and changing a table takes a millisecond under the write lock. So only those
in use change at once. The rest are left to chores, and one that is opened meanwhile goes first.
"""

from collections.abc import Sequence
from typing import Any

from django.db.models import BigIntegerField, CharField, F, QuerySet
from django.db.models.functions import Cast, Length, Substr

from clubs.models import Account, Member
from common.chores.doing import Batch, chore, hurry, waiting
from tables.actions.people import person
from tables.actions.table import lock_in_order, locked
from tables.engine.table.commands import Rename
from tables.engine.table.seat_changes import rename
from tables.engine.table.state import Table
from tables.models import Room, Seat

NEWEST_AT_ONCE = 2
NEW_IN_A_CLUB = 20
TABLES_IN_A_STEP = 2
ROWS_IN_A_STEP = 100


def that_name(member_ids: Sequence[int]) -> QuerySet[Room]:
    """The rooms that may name these members: where they have a stack, and those that they host."""
    stacks = Account.objects.filter(member__in=member_ids, kind=Account.Kind.STACK)
    room_at = Length(Cast("member", CharField())) + len("stack::") + 1
    sat_in = stacks.values_list(Cast(Substr("pk", room_at), BigIntegerField()))
    hosted = Room.objects.filter(host__in=member_ids).values_list("pk")
    return Room.objects.filter(pk__in=sat_in.union(hosted, all=True))


def that_lately_name(club_id: int, member_ids: Sequence[int]) -> set[int]:
    """The ids of those of `that_name` that are taken, new in the club, or the last they hosted.

    It finds them by their keys, and reads no other.
    """
    newest = Room.objects.order_by("-pk").values_list("pk", "host")
    hosted = newest.filter(host__in=member_ids)[:NEWEST_AT_ONCE]
    taken = Seat.objects.filter(member__club=club_id).values_list("room", "room__host")
    hosts = dict([*newest.filter(club=club_id)[:NEW_IN_A_CLUB], *hosted, *taken])
    keys = [Account.stack(member, room) for member in member_ids for room in hosts]
    stacks = Account.objects.filter(pk__in=keys).values_list("pk", flat=True)
    return {*map(Account.room_in, stacks), *(room for room in hosts if hosts[room] in member_ids)}


def in_use(rooms: QuerySet[Room], also: Sequence[int] = ()) -> list[int]:
    """Lock the newest few rooms, those where anyone sits and those in `also`. Returns their ids."""
    newest = rooms.order_by("-pk").values_list("pk", flat=True)[:NEWEST_AT_ONCE]
    taken = rooms.filter(pk__in=Seat.objects.values("room")).values_list("pk", flat=True)
    return lock_in_order(Room.objects.filter(pk__in={*newest, *taken, *also}))


def change(rooms: QuerySet[Room], **fields: Any) -> None:
    """Set fields outside their tables. An open page hears of it at its next check, within 2 s."""
    chosen = Room.objects.filter(pk__in=lock_in_order(rooms))
    chosen.update(**fields, revision=F("revision") + 1, version=F("version") + 1)


def hurry_chores(room_id: int) -> None:
    """Do a room's waiting chores now, for a page that predates them. Call it before any lock."""
    if waiting():
        hurry(room := Room.objects.only("club").get(pk=room_id), room.club_id)


def bring_up_to_date(room: Room) -> None:
    """As a room is opened, do its waiting chores and update the names of those who have left."""
    if hurry(room, room.club_id):
        room.refresh_from_db()
    if not room.is_closed and _renames(room.table):
        _rename_at(room.pk)


@chore(TABLES_IN_A_STEP, about=Room)
def rename_in_rooms(batch: Batch, club_id: int, member_ids: list[int]) -> None:
    for room_id in lock_in_order(batch(that_name(member_ids))):
        _rename_at(room_id)


def _rename_at(room_id: int) -> None:
    with locked(room_id) as live:
        for command in _renames(live.table):
            live.apply(command)
            if command.person.member == live.room().host_id:
                live.change_room()  # Its title may be made from the host's name.


def _renames(table: Table) -> list[Rename]:
    """What would give their present names to all whom the table remembers."""
    named = {score.member for score in (*table.scores, *table.final)}
    named |= {*table.may_return, *(seat.person.member for seat in table.departed)}
    gone = Member.objects.filter(pk__in=[each for each in named if not table.find(each)])
    commands = (
        Rename(person(member.current), member.pk if member.merged_into else None)
        for member in gone.select_related("user", "merged_into__user")
    )
    return [command for command in commands if rename(table, command) != table]
