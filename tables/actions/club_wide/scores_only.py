"""The rooms' part in a club's switch to scores only."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from clubs import signals as club_signals
from clubs.actions import clubs
from clubs.authority import lock_club
from clubs.models import AdminAct, Member
from common.chores.doing import Batch, chore
from common.errors import Refused
from tables.actions import allowed_rules, hosting
from tables.actions.people import admin_or_owner
from tables.actions.table import lock_in_order
from tables.models import Room

from . import old_rooms

_LETTING_IN = AdminAct.Kind.INVITE, AdminAct.Kind.REVOKE, AdminAct.Kind.APPROVE


def follow_first_room(room: Room) -> None:
    """Make a club scores-only if its first room keeps a score, unless an admin has set it up."""
    club, host = room.club, room.host
    if not (room.table.rules.is_scored and host.is_admin):
        return
    if not (
        club.rooms.exclude(pk=room.pk).exists() or club.acts.exclude(kind__in=_LETTING_IN).exists()
    ):
        clubs.change_settings(host, {"scores_only": True})


@receiver(club_signals.chips_put_by)
def _return_the_stacks(actor: Member, **_: Any) -> None:
    """Take chips out of the club's rooms: at once in those in use, since they hold stacks."""
    for room_id in old_rooms.in_use(_open_rooms(actor.club_id)):
        _put_by_chips(room_id, actor.pk)
    _score_rooms(actor.club_id, actor.pk)


def _open_rooms(club_id: int) -> QuerySet[Room]:
    return Room.objects.filter(club=club_id).exclude(code=None)


@chore(1, about=Room)
def _score_rooms(batch: Batch, club_id: int, actor_id: int) -> None:
    club = lock_club(club_id)
    if club.scores_only and not club.is_deleted:
        for room_id in lock_in_order(batch(_open_rooms(club_id))):
            _put_by_chips(room_id, admin_or_owner(actor_id))


def _put_by_chips(room_id: int, by: int) -> None:
    """Change a room over to a score, or during a sitting close it after its hand."""
    rules = Room.objects.get(pk=room_id).table.rules
    if not rules.is_scored:
        try:
            hosting.change_rules(room_id, by, allowed_rules.for_a_score(rules))
        except Refused:
            hosting.close(room_id, by, for_scores_only=True)
