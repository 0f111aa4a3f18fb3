"""Deleting or merging a person reaches into many rooms and ledgers, one step after another.

Each step keeps the order club, member, room, ledger, but a later step's room would come after an
earlier step's ledger. So all but the ledgers are locked before the first step.
"""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from clubs.actions.erasing import eraser
from clubs.authority import lock_clubs_of
from clubs.models import Account, Member
from common import sql
from tables.models import Room


def rooms_named_after(member: Member) -> QuerySet[Room]:
    erase, named = eraser(member), member.club.rooms.exclude(name="").values_list("pk", "name")
    return Room.objects.filter(pk__in=[pk for pk, name in named if erase(name) != name])


@receiver(signals.locking)
def _lock_all_that_is_theirs(users: Sequence[User], **_: Any) -> None:
    if not sql.locks_rows():
        return
    lock_clubs_of(*users)
    theirs = Member.objects.filter(user__in=users)
    owned = theirs.filter(role=Member.Role.OWNER).values("club")
    members = Member.objects.filter(Q(user__in=users) | Q(club__in=owned))
    ids = [each for member in theirs for each in member.ids()]
    stacks = Account.objects.filter(member__in=ids, kind=Account.Kind.STACK)
    sat_in = [stack.room_id for stack in stacks]
    named = [room.pk for member in theirs for room in rooms_named_after(member).only("pk")]
    rooms = Room.objects.filter(Q(club__in=owned) | Q(host__in=ids) | Q(pk__in=sat_in + named))
    for rows in members, rooms:
        list(rows.order_by("pk").select_for_update(no_key=True).values_list("pk"))
