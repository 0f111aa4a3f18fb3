"""Giving each member of a club a name of their own: the second Ann is `Ann #2`."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import translation

from accounts import signals as account_signals
from accounts.models import User
from clubs import signals
from clubs.authority import lock_clubs_of
from clubs.models import Member
from clubs.models.club import numbered
from common.text import as_drawn


def _key(name: str, namesake: int = 1) -> str:
    return numbered(as_drawn(name)[:80], namesake).replace(" ", "")


def holders(club_id: int, name: str, namesake: int = 1) -> QuerySet[Member]:
    named = Member.objects.filter(club_id=club_id, name_key=_key(name, namesake))
    return named.exclude(status=Member.Status.MERGED)


def free_of_others(member: Member, names: set[str]) -> set[str]:
    """Those of these names that nobody else in the member's club goes by."""
    keys = {name: _key(name) for name in names}
    named = Member.objects.filter(club_id=member.club_id, name_key__in=keys.values())
    others = named.exclude(status=Member.Status.MERGED).exclude(pk=member.pk)
    taken = set(others.values_list("name_key", flat=True))
    return {name for name, key in keys.items() if key not in taken}


def namesakes(club_id: int, name: str) -> QuerySet[Member]:
    """All who go by a name, with a number after it or without."""
    named = Q(name_key=_key(name)) | Q(name_key__startswith=f"{_key(name)}#", namesake__gt=1)
    return Member.objects.filter(named, club_id=club_id)


def free_number(club_id: int, name: str, member_id: int | None = None) -> int:
    return next(n for n in count(1) if not holders(club_id, name, n).exclude(pk=member_id or 0))


def give_name(member: Member) -> None:
    """Set the member's number, for the caller to save. Hold the club's lock."""
    with translation.override(None):
        name = member.user.name
    if not member.name_key or member.name_key != _key(name, member.namesake):
        member.namesake = free_number(member.club_id, name, member.pk)
        member.name_key = _key(name, member.namesake)


def rename(members: Sequence[Member]) -> None:
    for member in members:
        give_name(member)
        member.save(update_fields=["namesake", "name_key"])
    signals.members_renamed.send(Member, members=members)


@receiver(account_signals.profile_changed)
def _follow_profile(user: User, **_: Any) -> None:
    lock_clubs_of(user)
    rename(list(user.memberships.select_related("user")))
