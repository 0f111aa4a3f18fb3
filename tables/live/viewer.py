"""What a socket knows of its person and its room. It is read again whenever either changes."""

from collections import Counter
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from clubs.ledger import books, chips
from clubs.models import Account, Club
from clubs.rewards import luck, tasks
from clubs.rewards.task_lines import Line
from common import sql
from tables.actions.games import Game, Games, named, of_club
from tables.actions.people import active_member, person
from tables.engine.rules.house import Rules
from tables.engine.table.authority import Authority, authority
from tables.engine.table.state import Person, Table
from tables.models import Room
from tables.notices.reading import Told, at_table


@dataclass(frozen=True)
class Viewer:
    person: Person
    is_admin: bool
    zone: ZoneInfo
    wallet: int
    tasks: tuple[Line, ...]
    luck_cards: tuple[tuple[str, int], ...]
    """Each kind that they hold, and how many."""
    luck_cap: int
    has_relief: bool
    is_muted: bool
    notices: tuple[Told, ...]
    may_open_rooms: bool


@dataclass(frozen=True)
class RoomInfo:
    revision: int
    host: int
    locked: bool
    allows_spectators: bool
    allows_luck: bool
    name: str
    host_name: str
    code: str | None
    call_link: str = ""
    """Never for the TV, nor for someone who may not watch."""
    games: Games = ()

    def game(self, rules: Rules, *, is_match: bool) -> Game:
        return named(self.games, rules, is_match=is_match)

    def authority_of(self, viewer: Viewer, table: Table) -> Authority:
        member = viewer.person.member
        return authority(
            table,
            member,
            is_host_or_admin=viewer.is_admin or member == self.host,
            locked=self.locked,
            allows_spectators=self.allows_spectators,
        )


def read_viewer(member_id: int, room_id: int) -> Viewer:
    member = active_member(member_id)
    cards = Counter(luck.kinds_held(member_id))
    wallet, club = books.available(Account.wallet(member_id)), member.club
    return Viewer(
        person=person(member),
        is_admin=member.is_admin,
        zone=member.club.zone,
        wallet=wallet,
        tasks=tasks.lines_of(member.club, member_id),
        luck_cards=tuple(sorted(cards.items())),
        luck_cap=club.luck_cap,
        has_relief=wallet < club.relief_below and chips.relief_due(club, member_id) > 0,
        is_muted=member.muted,
        notices=at_table(member_id, room_id),
        may_open_rooms=member.may_open_rooms,
    )


def version_of(room_id: int) -> int:
    return int(sql.fetch("SELECT version FROM tables_room WHERE id = %s", room_id)[0][0])


def read_room(room_id: int) -> tuple[int, RoomInfo, str]:
    """Read a room's version, its settings and its stored state."""
    room = Room.objects.select_related("host__user").get(pk=room_id)
    info = RoomInfo(
        room.revision,
        room.host_id,
        room.locked,
        room.allows_spectators,
        room.allows_luck,
        room.name,
        person(room.host).name,
        room.code,
        room.call_link if room.code else "",
        of_club(Club(pk=room.club_id)),
    )
    return room.version, info, room.state
