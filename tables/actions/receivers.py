"""What the tables do when someone leaves a club, changes their profile or deletes their account."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from accounts import signals as account_signals
from accounts.models import User
from clubs import signals as club_signals
from clubs.actions import ledger
from clubs.models import Account, Member
from tables.engine.commands import Dismiss, Rename
from tables.models import ChatLine, HandLink, Invitation, Room

from .people import person
from .table import locked


def _locked_in_order(rooms: QuerySet[Room]) -> list[int]:
    chosen = Room.objects.filter(pk__in=rooms.values("pk")).order_by("pk")
    return list(chosen.select_for_update(no_key=True).values_list("pk", flat=True))


@receiver(club_signals.members_gone)
def _unseat(members: Iterable[Member], **_: Any) -> None:
    gone = {member.pk for member in members}
    HandLink.objects.filter(member__in=gone).delete()
    rooms = Room.objects.filter(Q(seats__member__in=gone) | Q(host__in=gone, code__isnull=False))
    for room_id in _locked_in_order(rooms):
        with locked(room_id) as live:
            for member_id in gone:
                live.apply(Dismiss(member_id))
            if live.room().host_id in gone:
                owner = Member.objects.get(club_id=live.club_id, role=Member.Role.OWNER)
                live.change_room(host=owner)
                if not owner.is_active:
                    live.close()


@receiver(account_signals.profile_changed)
def _rename(user: User, **_: Any) -> None:
    members = {member.club_id: member for member in user.memberships.select_related("user")}
    # Whoever has sat in a room has a stack there, and may still be on its scoreboard.
    stacks = Account.objects.filter(member__user=user, kind=Account.Kind.STACK)
    rooms = Room.objects.filter(pk__in=[stack.room_id for stack in stacks])
    if user.kind != User.Kind.DELETED:
        rooms = rooms.exclude(code=None)
    for room_id in _locked_in_order(rooms):
        with locked(room_id) as live:
            live.apply(Rename(person(members[live.club_id])))
    for member in members.values():
        ledger.tell(member.pk)


@receiver(account_signals.deleting)
def _erase_words(user: User, **_: Any) -> None:
    ChatLine.objects.filter(member__user=user).delete()
    Invitation.objects.filter(Q(sender=user) | Q(friend=user)).delete()
