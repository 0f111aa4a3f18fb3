"""What a socket knows of its person and its room. It is read again whenever either changes."""

from collections import Counter
from dataclasses import dataclass

from clubs.actions import ledger, luck, tasks
from clubs.models import Account, Member
from clubs.task_lines import Line
from tables.actions.people import active_member, person
from tables.engine.table import Person
from tables.models import Room


@dataclass(frozen=True)
class Viewer:
    person: Person
    is_admin: bool
    wallet: int
    tasks: tuple[Line, ...]
    luck_cards: tuple[tuple[str, int], ...]
    """Each kind that they hold, and how many."""


@dataclass(frozen=True)
class RoomInfo:
    revision: int
    host: int
    locked: bool
    allows_spectators: bool
    allows_luck: bool


def viewer_of(member: Member) -> Viewer:
    return Viewer(
        person=person(member),
        is_admin=member.is_admin,
        wallet=ledger.available(Account.wallet(member.pk)),
        tasks=tasks.lines_of(member.club, member.pk),
        luck_cards=tuple(
            sorted(Counter(luck.held(member.pk).values_list("kind", flat=True)).items())
        ),
    )


def read_viewer(member_id: int) -> Viewer:
    return viewer_of(active_member(member_id))


def read_room(room_id: int) -> tuple[int, RoomInfo, str]:
    """Its version, its settings and its state."""
    room = Room.objects.get(pk=room_id)
    return (
        room.version,
        RoomInfo(
            room.revision, room.host_id, room.locked, room.allows_spectators, room.allows_luck
        ),
        room.state,
    )
