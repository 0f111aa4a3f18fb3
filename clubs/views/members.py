"""The member list, and one member's page for admins."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access import for_admins, for_members
from clubs.actions import chips, ledger, luck, members
from clubs.forms import GiveCardForm, GrantForm
from clubs.models import Account, AdminAct, Member
from common.errors import Refused
from common.forms import refusals_on
from common.paging import PAGE_SIZE
from common.text import clean_line, read_id

Status = Member.Status
TABS = (Status.ACTIVE, Status.PENDING, Status.BANNED, Status.LEFT)


def _tab(name: str | None) -> Member.Status:
    return next((tab for tab in TABS if tab == name), Status.ACTIVE)


@for_members
@require_safe
def member_list(request: HttpRequest, me: Member) -> HttpResponse:
    status = _tab(request.GET.get("status") if me.is_admin else None)
    query = clean_line(request.GET.get("q", ""), 100)
    found = (
        me.club.members.filter(status=status, user__nickname__icontains=query)
        .select_related("user")
        .annotate(chips=ledger.MEMBERS_CHIPS)
        .order_by("joined_at", "pk")
    )
    context = {
        "me": me,
        "page": Paginator(found, PAGE_SIZE).get_page(request.GET.get("page")),
        "query": query,
        "status": status,
        "tabs": TABS,
        "acts": members.acts_for(status),
    }
    return render(request, "clubs/members.html", context)


@for_admins
@require_POST
def moderate(request: HttpRequest, me: Member) -> HttpResponse:
    status, act = _tab(request.POST.get("status")), request.POST.get("act")
    chosen = list(filter(None, map(read_id, request.POST.getlist("member"))))
    if not chosen or act not in members.acts_for(status):
        raise Refused("Tick at least one member, and choose what to do.")
    count = members.moderate(me, AdminAct.Kind(act), chosen)
    messages.success(request, _("Members changed: %(count)s.") % {"count": count})
    return redirect(reverse("members", args=[me.club_id], query={"status": status}))


@for_admins
def member_page(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    member = get_object_or_404(me.club.members.exclude(status=Status.BOT), pk=member_id)
    grant = GrantForm(request.POST if "grant" in request.POST else None, auto_id="grant_%s")
    card = GiveCardForm(request.POST if "card" in request.POST else None, auto_id="card_%s")
    if grant.is_valid():
        with refusals_on(grant, "amount"):
            given = grant.cleaned_data
            chips.grant(
                me, member, given["direction"] * given["amount"], given["note"], given["nonce"]
            )
            return _done(request)
    if card.is_valid():
        luck.give(me, member, **card.cleaned_data)
        return _done(request)
    if "hand_over" in request.POST:
        members.hand_over(me, member.pk)
        return _done(request)
    context = {
        "me": me,
        "member": member,
        "wallet": ledger.available(Account.wallet(member.pk)),
        "chips": ledger.chips_of(member.pk),
        "grant": grant,
        "card": card,
    }
    return render(request, "clubs/member.html", context)


def _done(request: HttpRequest) -> HttpResponse:
    messages.success(request, _("Done."))
    return redirect(request.path)
