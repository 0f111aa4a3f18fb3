"""The tables' part in merging a person into another, and in erasing one."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q, QuerySet

from accounts.models import User
from clubs.actions.erasing import Eraser
from clubs.ledger import books
from clubs.models import Account, Member
from common.errors import Refused
from tables.engine.table.commands import Dismiss, Rename
from tables.models import ChatLine, HandLink, Room, Seat

from . import chat, old_rooms
from .people import person
from .table import locked


def rooms_that_name(members: Sequence[Member]) -> QuerySet[Room]:
    """Whoever has sat in a room has a stack there, and may still be on its scoreboard."""
    ids = [each for member in members for each in member.ids()]
    stacks = Account.objects.filter(member__in=ids, kind=Account.Kind.STACK)
    sat_in = [Account.room_in(stack) for stack in stacks.values_list("pk", flat=True)]
    return Room.objects.filter(Q(pk__in=[*sat_in, *queued_at(members)]) | Q(host__in=ids))


def queued_at(members: Sequence[Member]) -> list[int]:
    """The rooms where any of them waits for a seat. Only its table knows a room's queue."""
    ids, clubs = {member.pk for member in members}, {member.club_id for member in members}
    taken = Room.objects.filter(club__in=clubs, pk__in=Seat.objects.values("room"))
    return [
        room.pk
        for room in taken.filter(state__contains='"held_until"').only("state")
        if any(each.member in ids for each in room.table.queue)
    ]


def join_seats(old: Member, kept: Member) -> None:
    """It ends by locking the ledger, which comes after the rooms and before all else."""
    for room_id in (done := old_rooms.in_use(rooms_that_name([old, kept]))):
        with locked(room_id) as live:
            if (seat := live.table.find(old.pk)) and live.table.hand_with(seat):
                raise Refused(
                    "You have two seats in this club. Wait for the hand to end, then try again."
                )
            live.apply(Dismiss(old.pk))
            live.apply(Rename(person(kept), formerly=old.pk))
            if live.room().host_id == old.pk:
                live.change_room(host=kept)
    old_rooms.leave_to_the_job(rooms_that_name([old]), but=done)
    old_rooms.change(Room.objects.filter(host=old), host=kept)
    books.lock(kept.club_id)


def pass_chat(old: Member, kept: Member) -> None:
    chat.tell_changed(lines := ChatLine.objects.filter(member=old))
    lines.update(member=kept)


def pass_links(old: Member, kept: Member) -> None:
    shared = HandLink.objects.filter(member=kept).values("hand")
    HandLink.objects.filter(member=old).exclude(hand__in=shared).update(member=kept)
    HandLink.objects.filter(member=old).delete()


def pass_invitations(guest: User, user: User) -> None:
    guest.invitations.exclude(room__in=user.invitations.values("room")).update(friend=user)


def erase_chat(member: Member) -> None:
    chat.tell_changed(lines := ChatLine.objects.filter(member=member))
    lines.delete()


def new_room_names(member: Member) -> dict[int, str]:
    """By the room's id, for those that are named after the member."""
    erase, ids, names = Eraser(member), {*member.ids()}, {}
    rooms = member.club.rooms.exclude(name="").values_list("pk", "name", "host", "opened_by")
    for pk, name, *makers in rooms:
        if (erased := erase(name, is_theirs=not ids.isdisjoint(makers))) != name:
            names[pk] = erased
    return names


def erase_room_names(member: Member) -> None:
    by_name = defaultdict(list)
    for room_id, name in new_room_names(member).items():
        by_name[name].append(room_id)
    for name, ids in by_name.items():
        old_rooms.change(Room.objects.filter(pk__in=ids), name=name)


def erase_names_of_rules(member: Member) -> None:
    erase = Eraser(member)
    for saved in member.club.saved_rules.all():
        if (name := erase(saved.name, is_theirs=saved.saved_by_id == member.pk)) != saved.name:
            saved.name = f"{name[:30]} {saved.pk}"
            saved.save()
