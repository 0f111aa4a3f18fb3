"""Finding transfers, at a cost that follows what is shown and not the ledger's length."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import OuterRef, Q, QuerySet, Subquery

from clubs.models import Account, Club, Member, Transfer
from common import paging

_PAST_EVERY_ID = 2**62


def first_id_from(club: Club, moment: datetime) -> int:
    """The id of the first transfer from this moment on. Ids rise with time, so it marks a span."""
    later = club.transfers.filter(created_at__gte=moment).order_by("created_at", "pk")
    return later.values_list("pk", flat=True).first() or _PAST_EVERY_ID


def accounts_of(member: Member) -> QuerySet[Account]:
    return Account.objects.filter(member__in=member.ids())


def touching(accounts: Sequence[str]) -> Q:
    return Q(source__in=accounts) | Q(target__in=accounts)


def page_of(member: Member, among: QuerySet[Transfer], before: int | None) -> paging.Page[Transfer]:
    """A page of the member's transfers, newest first.

    Asked for all their accounts at once, a database sorts every row. So each account's newest are
    looked up by its index, which says how far back the page can reach.
    """
    size, among = paging.PAGE_SIZE, among.filter(pk__lt=before or _PAST_EVERY_ID)

    def nth_newest(accounts: QuerySet[Account], n: int) -> list[tuple[int, str]]:
        newest = among.order_by("-pk").values("pk")
        sides = (
            newest.filter(**{side: OuterRef("pk")})[n : n + 1] for side in ("source", "target")
        )
        rows = accounts.values_list("pk", *map(Subquery, sides))
        return sorted(((pk, account) for account, *ids in rows for pk in ids if pk), reverse=True)

    heads = nth_newest(accounts_of(member), 0)[: 2 * size + 2]  # A transfer may head two lists.
    accounts = [account for _, account in heads]
    tails = nth_newest(Account.objects.filter(pk__in=accounts), size)
    oldest = max([0, *(pk for pk, _ in tails + heads[2 * size + 1 :])])
    ids = Transfer.objects.filter(touching(accounts), pk__gte=oldest).values("pk")
    return paging.newest_first(
        among.filter(pk__in=ids.filter(pk__lt=before or _PAST_EVERY_ID)), None
    )
