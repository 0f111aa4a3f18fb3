"""A player's commands that need more than the engine knows: a wallet, a luck card, a lock."""

from django.db import transaction

from clubs.authority import require_chips
from clubs.ledger import books, debts
from clubs.models import Account, Member
from clubs.rewards import luck
from common.errors import Forbidden, Refused
from tables.engine.hand.moves import Luck
from tables.engine.table.commands import ForceQuit, Queue, Sit, UseLuck

from .club_wide import old_rooms
from .people import active_member, person
from .table import LiveTable, locked


def sit(room_id: int, member_id: int, amount: int, seat: int | None = None) -> None:
    old_rooms.hurry_chores(room_id)  # Its club may have new limits.
    _sit(room_id, member_id, amount, seat)


@transaction.atomic
def _sit(room_id: int, member_id: int, amount: int, seat: int | None) -> None:
    member = active_member(member_id, lock=True)
    with locked(room_id) as live:
        _check_admitted(live, member)
        if not live.table.rules.is_scored:  # It may have opened just as the club switched.
            require_chips(member.club)
        live.apply(Sit(person(member), amount, seat))


@transaction.atomic
def queue(room_id: int, member_id: int, *, on: bool) -> None:
    member = active_member(member_id, lock=True)
    with locked(room_id) as live:
        _check_admitted(live, member)
        live.apply(Queue(member_id, on, person(member)))


def _check_admitted(live: LiveTable, member: Member) -> None:
    if member.club_id != live.club_id or not live.room().admits(member):
        raise Forbidden("The host has locked this room.")


def force_quit(room_id: int, member_id: int, hand: int, price: int) -> None:
    with locked(room_id) as live:
        books.lock(live.club_id)
        elsewhere = books.available(Account.wallet(member_id)) + debts.security(member_id, room_id)
        live.apply(ForceQuit(member_id, hand, price, elsewhere))


def play_luck(room_id: int, member_id: int, hand: int, kind: Luck) -> None:
    with locked(room_id) as live:
        if not live.room().allows_luck:
            raise Refused("Luck cards are switched off in this room.")
        live.apply(UseLuck(member_id, hand, kind))
        luck.put_in_play(live.club_id, member_id, kind, room_id)
