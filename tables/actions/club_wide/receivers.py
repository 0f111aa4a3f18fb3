"""What the tables do when members leave or change their names, and when a club changes."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from clubs import signals as club_signals
from clubs.authority import lock_club
from clubs.ledger import books
from clubs.models import Club, Member
from common.chores.doing import Batch, chore, delete_rows
from common.errors import Refused
from tables.actions import allowed_rules, chat, hosting
from tables.actions.people import admin_or_owner, person
from tables.actions.table import lock_in_order, locked
from tables.engine.table.commands import Dismiss, Rename
from tables.models import ChatLine, HandLink, Notice, Room, Seat
from tables.notices import writing as notices

from . import old_rooms
from .departures import ids_of, queued_at


@receiver(club_signals.members_gone)
def _unseat(members: Sequence[Member], **_: Any) -> None:
    gone = {member.pk for member in members}
    HandLink.objects.filter(member__in=gone).delete()
    hosted = Room.objects.filter(host__in=ids_of(members), club__is_deleted=False).exclude(
        code=None
    )
    seated = Seat.objects.filter(member__in=gone).values_list("room", flat=True)
    for room_id in old_rooms.in_use(hosted, [*seated, *queued_at(members)]):
        with locked(room_id) as live:
            table = live.table
            waiting = {*table.may_return, *(each.member for each in table.queue)}
            for member_id in gone:
                if table.find(member_id) or member_id in waiting:
                    live.apply(Dismiss(member_id))
            if live.room().host_id in gone:
                live.change_host(_owner_of(live.club_id))
    for club_id in {member.club_id for member in members}:
        _pass_rooms_to_owner(club_id, ids_of([m for m in members if m.club_id == club_id]))


@chore(old_rooms.ROWS_IN_A_STEP, about=Room)
def _pass_rooms_to_owner(batch: Batch, club_id: int, member_ids: list[int]) -> None:
    if owner := Member.objects.filter(club=club_id, role=Member.Role.OWNER).first():
        hosted = Room.objects.filter(host__in=member_ids, code__isnull=False)
        old_rooms.change(batch(hosted), host=owner)


def _owner_of(club_id: int) -> int:
    return Member.objects.get(club_id=club_id, role=Member.Role.OWNER).pk


@receiver(club_signals.closing)
def _close_rooms(club: Club, **_: Any) -> None:
    timed = Room.objects.filter(due_at__gt=0).values_list("pk", "club")  # As for a held seat.
    _close(old_rooms.in_use(club.rooms.all(), [room for room, of in timed if of == club.pk]))
    _shut_rooms(club.pk, {"name": "", "call_link": ""} if club.is_deleted else {})
    _close_tables(club.pk)
    if club.is_deleted:
        club.saved_rules.all().delete()
        delete_rows("tables.ChatLine", {"member__club": club.pk})
        HandLink.objects.filter(member__club=club).delete()


@chore(old_rooms.ROWS_IN_A_STEP, about=Room)
def _shut_rooms(batch: Batch, club_id: int, blanked: dict[str, str]) -> None:
    old_rooms.change(batch(Room.objects.filter(club=club_id)), code=None, **blanked)


@chore(old_rooms.TABLES_IN_A_STEP, about=Room)
def _close_tables(batch: Batch, club_id: int) -> None:
    _close(lock_in_order(batch(Room.objects.filter(club=club_id))))


def _close(room_ids: list[int]) -> None:
    for room_id in room_ids:
        with locked(room_id) as live:
            if not live.table.closed:
                live.close()


@receiver(club_signals.applicants_changed)
def _tell_admins(club: Club, **_: Any) -> None:
    notices.tell_of_applicant(club)


@receiver(club_signals.deleted)
def _tell_members(owner: Member, members: Sequence[Member], **_: Any) -> None:
    outdated = [kind for kind in Notice.Kind if kind != Notice.Kind.CLUB_DELETED]
    delete_rows("tables.Notice", {"member__club": owner.club_id, "kind__in": outdated})
    told = [member.pk for member in members if member != owner]
    notices.tell(None, told, Notice.Kind.CLUB_DELETED, about=owner.pk)


@receiver(club_signals.rooms_limited)
def _bring_within_limits(actor: Member, **_: Any) -> None:
    for is_taken in True, False:
        _limit_rooms(actor.club_id, actor.pk, is_taken)


@chore(1, about=Room)
def _limit_rooms(batch: Batch, club_id: int, actor_id: int, is_taken: bool) -> None:
    """Hold members' rooms to the club's limits, closing any that cannot take the new rules."""
    if lock_club(club_id).is_deleted:
        return
    by, dealt = admin_or_owner(actor_id), Room.objects.filter(club=club_id, real_cards=False)
    theirs = dealt.filter(host__role=Member.Role.MEMBER).exclude(code=None)
    if is_taken:
        theirs = theirs.filter(pk__in=Seat.objects.values("room"))
    for room_id in lock_in_order(batch(theirs)):
        room = Room.objects.select_related("host__club").get(pk=room_id)
        if room.table.is_match or not allowed_rules.why_not(room.host, room.table.rules):
            continue
        try:
            rules = allowed_rules.nearest(room.host, room.table.rules)
            allowed_rules.check(room.host, rules)
            hosting.change_rules(room_id, by, rules)
        except Refused:
            hosting.close(room_id, by)


@receiver(club_signals.members_renamed)
def _rename(members: Sequence[Member], **_: Any) -> None:
    """Show new names in rooms and chat. An old room waits until opened, except for erasure."""
    if not members:
        return
    by_club = {member.club_id: member for member in members}
    is_erased = not all(member.user.is_active for member in members)
    named = (old_rooms.that_lately_name(member.club_id, member.ids()) for member in members)
    rooms = Room.objects.filter(pk__in=set().union(*named))
    for room_id in old_rooms.in_use(
        rooms if is_erased else rooms.exclude(code=None), queued_at(members)
    ):
        with locked(room_id) as live:
            live.apply(Rename(person(by_club[live.club_id])))
            if live.room().host_id == by_club[live.club_id].pk:
                live.change_room()  # Its title may be made from the host's name.
    if is_erased:
        for member in members:
            old_rooms.rename_in_rooms(member.club_id, member.ids())
    chat.tell_changed(ChatLine.objects.filter(member__in=members))
    for member in members:
        books.tell(member.pk)
