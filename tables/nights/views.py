"""The pages of a night, and of the league."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from clubs.access import View, editing, find_member, for_admins, for_members, require_member
from clubs.authority import require_admin
from clubs.models import Member
from clubs.views.joining import join_page, refusal_page
from common.downloads import as_file
from common.errors import Forbidden, Refused
from common.forms import posted, refusals_on, repeatable
from common.links import shared_url
from common.text import read_id
from tables.engine.rules import rules_file

from . import calendar, league, plans, points
from .board import board
from .forms import NightForm, first_rules
from .models import Match, Night

_ORDERS: dict[str, Callable[[Member, Night], None]] = {
    "start": plans.start,
    "round": plans.add_round,
    "time": plans.add_time,
    "end": plans.end,
    "cancel": plans.cancel,
    "stop": plans.cancel_for_good,
}


def _by_token(token: str) -> Night:
    return get_object_or_404(Night.objects.select_related("club"), token=token)


def at_a_night(view: View) -> View:
    """Guard a view for members, and pass it the member and the night in place of `token`."""

    @login_required
    @wraps(view)
    def checked(request: HttpRequest, token: str, **route: Any) -> HttpResponseBase:
        night = _by_token(token)
        return view(request, require_member(request, night.club_id), night, **route)

    return checked


def _draw(request: HttpRequest, template: str, me: Member, night: Night) -> HttpResponse:
    context = {"me": me, "night": night, "board": board(night, me), "by_place": points.by_place}
    return render(request, f"nights/{template}.html", context)


@never_cache
def page(request: HttpRequest, token: str, template: str = "night") -> HttpResponse:
    """Show a night. Until it is over, its link lets people into the club, as a room's does."""
    night = _by_token(token)
    if not find_member(request.user.pk, night.club_id):
        if night.is_over:
            return refusal_page(request, night.club, Forbidden("This night is over."))
        people = league.who_is_coming(night)
        return join_page(
            request, night.club, template="nights/join.html", night=night, people=people
        )
    if request.method == "POST":  # Join, from a page that was opened before they had.
        return redirect(request.path)
    return _draw(request, template, require_member(request, night.club_id), night)


@at_a_night
@require_safe
@never_cache
def live(request: HttpRequest, me: Member, night: Night) -> HttpResponse:
    view = request.GET.get("view")
    return _draw(request, f"live_{view if view in ('tv', 'table') else 'page'}", me, night)


@login_required
@require_safe
def from_table(request: HttpRequest, token: str) -> HttpResponse:
    match = get_object_or_404(Match.objects.select_related("night"), room__token=token)
    require_member(request, match.night.club_id)
    return redirect(match.night)


@at_a_night
@require_POST
def answer(request: HttpRequest, me: Member, night: Night) -> HttpResponse:
    said = request.POST.get("answer")
    if said == "here":
        plans.arrive(me, night)
    elif said in ("yes", "no"):
        plans.answer(me, night, is_coming=said == "yes")
    else:
        raise Refused("Use one of: %(choices)s.", choices="yes, no, here")
    return repeatable(redirect(night))


@at_a_night
@require_POST
def steer(request: HttpRequest, me: Member, night: Night) -> HttpResponse:
    require_admin(me)
    if not (order := _ORDERS.get(request.POST.get("order", ""))):
        raise Refused("Use one of: %(choices)s.", choices=", ".join(_ORDERS))
    order(me, night)
    return redirect(night)


@at_a_night
@require_safe
def ics(request: HttpRequest, me: Member, night: Night) -> HttpResponse:
    path = reverse("nights", args=[night.club_id]) if night.weekly else night.get_absolute_url()
    content = calendar.ics(night, shared_url(request, path))
    return HttpResponse(content, "text/calendar; charset=utf-8", headers=as_file("night.ics"))


@at_a_night
def edit(request: HttpRequest, me: Member, night: Night) -> HttpResponse:
    require_admin(me)
    return _plan(request, me, night)


@for_admins
def new(request: HttpRequest, me: Member) -> HttpResponse:
    now = timezone.localtime()
    evening = now.replace(hour=20, minute=0, second=0, microsecond=0)
    night = Night(
        name=_("Club night"),
        starts_at=evening if evening > now else evening + timedelta(days=1),
        time_zone=me.club.time_zone,
        rounds=3,
        stored_rules=rules_file.to_dict(first_rules(me.club)),
    )
    return _plan(request, me, night)


def _plan(request: HttpRequest, me: Member, night: Night) -> HttpResponse:
    with editing(request, me.club) as club:
        if night.pk:
            night.refresh_from_db()
        timezone.activate(night.time_zone)
        form = NightForm(posted(request), club, night)
        if form.is_valid():
            with refusals_on(form):
                return redirect(plans.save(me, night, form.values(), form.differences()))
    return render(request, "nights/plan.html", {"me": me, "form": form})


@for_members
@require_safe
def nights(request: HttpRequest, me: Member) -> HttpResponse:
    club = me.club
    season = read_id(request.GET.get("season", str(club.season)))
    if not season or season > club.season:
        raise Http404
    context = {
        "me": me,
        "season": season,
        "league": league.table(club, season),
        "past": league.past(club, season),
        "champions": league.champions(club),
    }
    return render(request, "nights/nights.html", context)
