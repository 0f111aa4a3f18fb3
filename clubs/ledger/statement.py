"""A member's statement: their wallet and stacks taken as one balance."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet, Sum

from clubs.models import Member, Transfer
from common import sql

from .transfers import accounts_of, page_of, touching


@dataclass(frozen=True)
class StatementLine:
    transfer: Transfer
    change: int
    """0 for chips that only moved between the member's wallet and a stack."""
    balance: int


def transfers_of(member: Member) -> QuerySet[Transfer]:
    return Transfer.objects.filter(touching(list(accounts_of(member).values_list("pk", flat=True))))


@sql.snapshot()
def statement(member: Member, before: int | None) -> tuple[list[StatementLine], int | None]:
    """A page of lines, newest first, worked back from today's balance; and the next page."""
    balances = dict(accounts_of(member).values_list("pk", "balance"))
    balance = sum(balances.values())
    if before is not None:
        since = Transfer.objects.filter(touching(list(balances)), pk__gte=before).aggregate(
            came=Sum("amount", filter=Q(target__in=balances), default=0),
            went=Sum("amount", filter=Q(source__in=balances), default=0),
        )
        balance -= since["came"] - since["went"]
    page, lines = page_of(member, Transfer.objects.all(), before), []
    for transfer in page.rows:
        change = transfer.amount * (
            (transfer.target_id in balances) - (transfer.source_id in balances)
        )
        lines.append(StatementLine(transfer, change, balance))
        balance -= change
    return lines, page.older
