"""A member's statement: their wallet and stacks taken as one balance."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet, Sum

from common import paging, sql

from .models import Account, Member, Transfer


@dataclass(frozen=True)
class StatementLine:
    transfer: Transfer
    change: int
    """0 for chips that only moved between the member's wallet and a stack."""
    balance: int


def _accounts_of(member: Member) -> QuerySet[Account]:
    return Account.objects.filter(member__in=member.ids())


def transfers_of(member: Member) -> QuerySet[Transfer]:
    accounts = list(_accounts_of(member).values_list("pk", flat=True))
    return Transfer.objects.filter(Q(source__in=accounts) | Q(target__in=accounts))


@sql.snapshot()
def statement(member: Member, before: int | None) -> tuple[list[StatementLine], int | None]:
    """A page of lines, newest first, worked back from today's balance; and the next page."""
    balances = dict(_accounts_of(member).values_list("pk", "balance"))
    balance, transfers = sum(balances.values()), transfers_of(member)
    if before is not None:
        since = transfers.filter(pk__gte=before).aggregate(
            came=Sum("amount", filter=Q(target__in=balances), default=0),
            went=Sum("amount", filter=Q(source__in=balances), default=0),
        )
        balance -= since["came"] - since["went"]
    page, lines = paging.newest_first(transfers, before), []
    for transfer in page.rows:
        change = transfer.amount * (
            (transfer.target_id in balances) - (transfer.source_id in balances)
        )
        lines.append(StatementLine(transfer, change, balance))
        balance -= change
    return lines, page.older
