"""Acting as an admin: checked under the club's lock, and logged for every member to read."""

from typing import Any

from accounts.models import User
from clubs.models import AdminAct, Club, Member
from common import broadcast
from common.errors import Forbidden


def lock_club(club_id: int) -> Club:
    return Club.objects.select_for_update(no_key=True).get(pk=club_id)


def lock_clubs_of(*users: User) -> None:
    clubs = Member.objects.filter(user__in=users).values_list("club_id", flat=True)
    for club_id in sorted(set(clubs)):
        lock_club(club_id)


def as_admin(actor: Member) -> Club:
    """The actor's club, locked. Their role is read again, as it may have just been taken away."""
    club = lock_club(actor.club_id)
    actor.refresh_from_db(fields=["role", "status"])
    require_admin(actor)
    return club


def require_admin(member: Member) -> None:
    if not member.is_admin:
        raise Forbidden("Only an admin of this club can do that.")


def require_chips(club: Club) -> None:
    if club.scores_only:
        raise Forbidden("This club keeps scores only. An admin can change that in its settings.")


def log(actor: Member, kind: AdminAct.Kind, target: Member | None = None, **details: Any) -> None:
    AdminAct.objects.create(club_id=actor.club_id, actor=actor, kind=kind, target=target, **details)


def tell_everyone(club: Club) -> None:
    """Have every open table of the club read its tasks and settings again."""
    broadcast.after_commit(broadcast.club_group(club.pk), {"type": "member_changed"})
