"""A member's statement, and the whole ledger for admins."""

from collections.abc import Iterator
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access import about_chips, for_admins, for_members
from clubs.forms import LedgerFilter
from clubs.ledger import chips, debts, pool_flows, statement
from clubs.models import Account, Member, Reason, Transfer
from common import paging
from common.costly import costly
from common.downloads import csv_download
from common.forms import valid_data


@for_members
@about_chips
@require_safe
def own_statement(request: HttpRequest, me: Member) -> HttpResponse:
    lines, older = statement.statement(me, paging.cursor(request))
    context = {"me": me, "lines": lines, "older": older, "owed": debts.owed_by(me.pk)}
    return render(request, "clubs/statement.html", context)


@for_members
@about_chips
@require_POST
def relief(request: HttpRequest, me: Member) -> HttpResponse:
    messages.success(
        request, _("%(chips)s chips are in your wallet.") % {"chips": chips.claim_relief(me)}
    )
    return redirect(me.club)


@for_admins
@about_chips
@require_safe
def pool(request: HttpRequest, me: Member) -> HttpResponse:
    weeks = pool_flows.weeks(me.club)
    zero, bars = pool_flows.bars(weeks)
    causes = [cause for cause in pool_flows.Cause if any(cause in week.paid for week in weeks)]
    context = {"me": me, "weeks": weeks, "zero": zero, "bars": bars, "causes": causes}
    return render(request, "clubs/pool.html", context)


@for_admins
@about_chips
@require_safe
def whole_ledger(request: HttpRequest, me: Member) -> HttpResponse:
    form = LedgerFilter(request.GET, me.club)
    page = form.page(paging.cursor(request))
    penalised = [transfer.hand_id for transfer in page.rows if transfer.reason == Reason.PENALTY]
    pardons = Transfer.objects.filter(hand_id__in=[0, *penalised], reason=Reason.PARDON)
    context = {
        "me": me,
        "form": form,
        "page": page,
        "pool": pool_flows.balance(me.club),
        "totals": form.totals(),
        "pardoned": set(pardons.values_list("hand_id", flat=True)),
    }
    return render(request, "clubs/ledger.html", context)


def _csv_rows(transfers: QuerySet[Transfer], zone: ZoneInfo) -> Iterator[list[object]]:
    """Yield each transfer's CSV row. Accounts are looked up once, as a join per row is slow."""
    reasons = {reason: str(label) for reason, label in Reason.choices}
    accounts = Account.objects.select_related("member__user", "member__merged_into__user")
    names: dict[str, tuple[str | None, str]] = {}
    for batch in paging.in_batches(transfers.select_related(None)):
        new = {pk for t in batch for pk in (t.source_id, t.target_id)} - names.keys()
        for pk, account in accounts.in_bulk(new).items():
            names[pk] = str(account.member) if account.member else None, account.get_kind_display()
        for t in batch:
            when, parties = (
                t.created_at.astimezone(zone),
                (*names[t.source_id], *names[t.target_id]),
            )
            yield [t.pk, when, *parties, t.amount, reasons[t.reason], t.note, t.hand_id]


@costly
@for_admins
@about_chips
@require_safe
def ledger_csv(request: HttpRequest, me: Member) -> StreamingHttpResponse:
    form, zone = LedgerFilter(request.GET, me.club), me.club.zone
    valid_data(form)
    header = [
        "#",
        _("Time"),
        _("Payer"),
        _("Account"),
        _("Payee"),
        _("Account"),
        _("Amount"),
        _("Reason"),
        _("Note"),
        _("Hand"),
    ]
    return csv_download(header, _csv_rows(form.transfers(), zone), f"ledger-{me.club.today()}.csv")


@for_admins
@about_chips
@require_POST
def pardon(request: HttpRequest, me: Member, hand_id: int) -> HttpResponse:
    chips.pardon(me, hand_id)
    messages.success(request, _("The penalty is back in their wallet."))
    return redirect("ledger", me.club_id)
