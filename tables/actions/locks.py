"""Locks all that a merge or a deletion will touch.

Deleting or merging a person reaches into many rooms and ledgers, one step after another.

Each step keeps the order club, member, room, ledger, but a later step's room would come after an
earlier step's ledger. So all but the ledgers are locked before the first step.
"""

from django.db.models import Q

from accounts.models import User
from clubs.authority import lock_clubs_of
from clubs.models import Account, Member
from common import sql
from tables.models import Room

from .departures import new_room_names


def lock_all_that_is_theirs(*users: User) -> None:
    if not sql.locks_rows():
        return
    lock_clubs_of(*users)
    theirs = Member.objects.filter(user__in=users)
    owned = theirs.filter(role=Member.Role.OWNER).values("club")
    members = Member.objects.filter(Q(user__in=users) | Q(club__in=owned))
    ids = [each for member in theirs for each in member.ids()]
    stacks = Account.objects.filter(member__in=ids, kind=Account.Kind.STACK)
    sat_in = [stack.room_id for stack in stacks]
    named = [pk for member in theirs for pk in new_room_names(member)]
    rooms = Room.objects.filter(Q(club__in=owned) | Q(host__in=ids) | Q(pk__in=sat_in + named))
    for rows in members, rooms:
        list(rows.order_by("pk").select_for_update(no_key=True).values_list("pk"))
