"""What the tables do when members leave or change their names, and when a club changes."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from clubs import signals as club_signals
from clubs.ledger import books
from clubs.models import Club, Member
from common.errors import Refused
from tables.engine.table.commands import Dismiss, Rename
from tables.models import ChatLine, HandLink, Notice, Room, Seat
from tables.notices import writing as notices

from . import allowed_rules, chat, hosting, old_rooms
from .departures import queued_at, rooms_that_name
from .people import person
from .table import lock_in_order, locked


@receiver(club_signals.members_gone)
def _unseat(members: Sequence[Member], **_: Any) -> None:
    gone = {member.pk for member in members}
    HandLink.objects.filter(member__in=gone).delete()
    hosted = Room.objects.filter(host__in=gone, code__isnull=False)
    seated = Room.objects.filter(pk__in=Seat.objects.filter(member__in=gone).values("room"))
    seated |= Room.objects.filter(pk__in=queued_at(members))
    lock_in_order(hosted | seated)
    for room_id in old_rooms.in_use(hosted | seated):
        with locked(room_id) as live:
            for member_id in gone:
                live.apply(Dismiss(member_id))
            if live.room().host_id in gone:
                live.change_host(_owner_of(live.club_id))
    for club_id in set(hosted.values_list("club", flat=True)):
        old_rooms.change(hosted.filter(club=club_id), host=_owner_of(club_id))


def _owner_of(club_id: int) -> int:
    return Member.objects.get(club_id=club_id, role=Member.Role.OWNER).pk


@receiver(club_signals.closing)
def _close_rooms(club: Club, **_: Any) -> None:
    lock_in_order(club.rooms.exclude(code=None))
    for room_id in old_rooms.in_use(club.rooms.exclude(code=None)):
        with locked(room_id) as live:
            live.close()
    old_rooms.change(club.rooms.exclude(code=None), code=None, is_stale=True)
    if club.is_deleted:
        club.rooms.update(name="", call_link="")
        club.saved_rules.all().delete()
        ChatLine.objects.filter(room__club=club).delete()
        HandLink.objects.filter(member__club=club).delete()


@receiver(club_signals.applicants_changed)
def _tell_admins(club: Club, **_: Any) -> None:
    notices.tell_of_applicant(club)


@receiver(club_signals.deleted)
def _tell_members(owner: Member, members: Sequence[Member], **_: Any) -> None:
    Notice.objects.filter(member__club=owner.club_id).delete()
    told = [member.pk for member in members if member != owner]
    notices.tell(None, told, Notice.Kind.CLUB_DELETED, about=owner.pk)


@receiver(club_signals.rooms_limited)
def _bring_within_limits(actor: Member, **_: Any) -> None:
    """A room that cannot take the new rules, such as one with too many seated, is closed."""
    theirs = Room.objects.filter(club=actor.club_id, host__role=Member.Role.MEMBER)
    for room_id in lock_in_order(theirs.exclude(code=None)):
        room = Room.objects.select_related("host__club").get(pk=room_id)
        if room.table.is_match or not allowed_rules.why_not(room.host, room.table.rules):
            continue
        try:
            rules = allowed_rules.nearest(room.host, room.table.rules)
            allowed_rules.check(room.host, rules)
            hosting.change_rules(room_id, actor.pk, rules)
        except Refused:
            hosting.close(room_id, actor.pk)


@receiver(club_signals.members_renamed)
def _rename(members: Sequence[Member], **_: Any) -> None:
    """An old room gets a new name when it is next opened, but loses an erased one without that."""
    by_club, rooms = {member.club_id: member for member in members}, rooms_that_name(members)
    is_erased = not all(member.user.is_active for member in members)
    done = old_rooms.in_use(rooms if is_erased else rooms.exclude(code=None))
    if is_erased:
        old_rooms.leave_to_the_job(rooms, but=done)
    for room_id in done:
        with locked(room_id) as live:
            live.apply(Rename(person(by_club[live.club_id])))
            if live.room().host_id == by_club[live.club_id].pk:
                live.change_room()  # Its title may be made from the host's name.
    chat.tell_changed(ChatLine.objects.filter(member__in=members))
    for member in members:
        books.tell(member.pk)
