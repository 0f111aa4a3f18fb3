"""Giving back the stacks and freeing the seats of a room that nobody has used for two weeks."""

from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from tables.engine.table.commands import Vacate
from tables.models import Room, Seat
from tables.models.room import IDLE_AFTER

from .table import locked

PRECISION = timedelta(hours=1)


def note_use(room_id: int) -> None:
    now = timezone.now()
    Room.objects.filter(pk=room_id, used_at__lt=now - PRECISION).update(used_at=now)


def note_visit(room: Room) -> None:
    """Mark the room as used, if the mark is stale. A failed write does not stop the visit."""
    if timezone.now() - room.used_at > PRECISION:
        with suppress(OperationalError), transaction.atomic():
            note_use(room.pk)


def due() -> set[int]:
    """The idle rooms where someone still sits. A night's tables are left for it to close.

    Of the rooms for real cards that a member has opened, the last in use keeps its people for the
    next New Year. If all did, the rooms that `old_rooms` changes at once would grow without end.
    """
    taken = Room.objects.filter(pk__in=Seat.objects.values("room"), match=None)
    later = taken.filter(
        real_cards=True, opened_by=OuterRef("opened_by"), used_at__gt=OuterRef("used_at")
    )
    idle = taken.filter(used_at__lt=timezone.now() - IDLE_AFTER)
    return set(idle.filter(Q(real_cards=False) | Exists(later)).values_list("pk", flat=True))


def vacate(room_id: int) -> None:
    with locked(room_id) as live:
        while live.table.seats and live.room().is_idle:
            live.apply(Vacate())
