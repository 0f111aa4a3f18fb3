"""When each member last opened one of the club's pages, or played."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError, transaction
from django.utils import timezone

from clubs.models import LastSeen, Member
from common import sql

PRECISION = timedelta(minutes=5)
_OR_UPDATE = "ON CONFLICT (member_id) DO UPDATE SET at = excluded.at"


def note(member_ids: Iterable[int]) -> None:
    now = sql.moment(timezone.now())
    sql.insert(LastSeen, "member_id at", [(each, now) for each in sorted(member_ids)], _OR_UPDATE)


def note_visit(member: Member) -> None:
    """Most pages then write nothing, and a database that cannot be written still shows them."""
    seen = getattr(member, "last_seen", None)
    if seen is None or timezone.now() - seen.at > PRECISION:
        with suppress(OperationalError), transaction.atomic():
            note([member.pk])


def merge(old: Member, kept: Member) -> None:
    LastSeen.objects.filter(member=old).delete()
    note([kept.pk])
