"""Members as the tables see them, and what a table does when one changes or goes."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from accounts import signals as account_signals
from accounts.models import User
from clubs import signals as club_signals
from clubs.actions import ledger
from clubs.models import Member
from common.errors import Forbidden
from tables.engine.commands import Close, Dismiss, Rename
from tables.engine.table import Person
from tables.models import ChatLine, HandLink, Invitation, Room

from .table import locked

ERASED_NAME = "—"


def person(member: Member) -> Person:
    user = member.user
    return Person(
        member.pk,
        ERASED_NAME if user.kind == User.Kind.DELETED else user.name,
        user.avatar,
        user.is_bot,
    )


def active_member(member_id: int, *, lock: bool = False) -> Member:
    """With `lock`, a ban waits for this transaction, and then finds whatever seat it took."""
    members = Member.objects.select_related("user", "club").filter(status=Member.Status.ACTIVE)
    if lock:
        members = members.select_for_update(no_key=True, of=["self"])
    if member := members.filter(pk=member_id).first():
        return member
    raise Forbidden("You are not a member of this club.")


def _locked_in_order(rooms: QuerySet[Room]) -> list[int]:
    chosen = Room.objects.filter(pk__in=rooms.values("pk")).order_by("pk")
    return list(chosen.select_for_update(no_key=True).values_list("pk", flat=True))


@receiver(club_signals.members_gone)
def _unseat(members: Iterable[Member], **_: Any) -> None:
    gone = {member.pk for member in members}
    HandLink.objects.filter(member__in=gone).delete()
    for room_id in _locked_in_order(
        Room.objects.filter(Q(seats__member__in=gone) | Q(host__in=gone, code__isnull=False))
    ):
        with locked(room_id) as live:
            for member_id in gone:
                live.apply(Dismiss(member_id))
            if live.room().host_id in gone:
                owner = Member.objects.get(club_id=live.club_id, role=Member.Role.OWNER)
                live.change_room(host=owner)
                if not owner.is_active:
                    live.apply(Close())
                    live.change_room(code=None)


@receiver(account_signals.profile_changed)
def _rename(user: User, **_: Any) -> None:
    members = {member.club_id: member for member in user.memberships.select_related("user")}
    # Whoever has sat in a room has a stack there, and may still be on its scoreboard.
    stacks = user.memberships.filter(accounts__kind="stack").values_list("accounts__pk", flat=True)
    rooms = Room.objects.filter(pk__in=[int(stack.rpartition(":")[2]) for stack in stacks])
    for room_id in _locked_in_order(
        rooms if user.kind == User.Kind.DELETED else rooms.exclude(code=None)
    ):
        with locked(room_id) as live:
            live.apply(Rename(person(members[live.club_id])))
    for member in members.values():
        ledger.tell(member.pk)


@receiver(account_signals.deleting)
def _erase_words(user: User, **_: Any) -> None:
    ChatLine.objects.filter(member__user=user).delete()
    Invitation.objects.filter(Q(sender=user) | Q(friend=user)).delete()
