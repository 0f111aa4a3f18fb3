"""Locks all that a merge or a deletion will touch.

Deleting or merging a person reaches into many rooms and ledgers, one step after another.

Each step keeps the order club, member, room, ledger, but a later step's room would come after an
earlier step's ledger. So all but the ledgers are locked before the first step.
"""

from django.db.models import Q

from accounts.models import User
from clubs.authority import lock_clubs_of
from clubs.models import Member
from common import sql
from tables.models import Room

from . import departures, old_rooms


def lock_all_that_is_theirs(*users: User) -> None:
    if not sql.locks_rows():
        return
    lock_clubs_of(*users)
    theirs = Member.objects.filter(user__in=users)
    owned = theirs.filter(role=Member.Role.OWNER).values("club")
    members = Member.objects.filter(Q(user__in=users) | Q(club__in=owned))
    rooms = old_rooms.that_name(departures.ids_of(list(theirs)))
    rooms |= Room.objects.filter(club__in=owned)
    rooms |= Room.objects.filter(pk__in=departures.queued_at(list(theirs)))
    for rows in members, rooms:
        list(rows.order_by("pk").select_for_update(no_key=True).values_list("pk"))
