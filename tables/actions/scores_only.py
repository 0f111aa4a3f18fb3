"""The rooms' part in a club's switch to scores only."""

from typing import Any

from django.dispatch import receiver

from clubs import signals as club_signals
from clubs.actions import clubs
from clubs.models import AdminAct, Member
from common.errors import Refused
from tables.models import Room

from . import allowed_rules, hosting
from .table import lock_in_order

_LETTING_IN = AdminAct.Kind.INVITE, AdminAct.Kind.REVOKE, AdminAct.Kind.APPROVE


def follow_first_room(room: Room) -> None:
    """A club that begins with a score room keeps scores only, unless an admin has set it up."""
    club, host = room.club, room.host
    if not (room.table.rules.is_scored and host.is_admin):
        return
    if not (
        club.rooms.exclude(pk=room.pk).exists() or club.acts.exclude(kind__in=_LETTING_IN).exists()
    ):
        clubs.change_settings(host, {"scores_only": True})


@receiver(club_signals.chips_put_by)
def _return_the_stacks(actor: Member, **_: Any) -> None:
    """A room goes over to a score between sittings. During one it closes, after its hand."""
    for room_id in lock_in_order(Room.objects.filter(club=actor.club_id).exclude(code=None)):
        rules = Room.objects.get(pk=room_id).table.rules
        if not rules.is_scored:
            try:
                hosting.change_rules(room_id, actor.pk, allowed_rules.for_a_score(rules))
            except Refused:
                hosting.close(room_id, actor.pk)
