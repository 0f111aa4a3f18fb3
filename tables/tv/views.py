"""The pages that only show: a TV's, and a follow link's."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.cookies import own_name
from clubs.access import find_member
from clubs.views import faces
from common import limits
from common.errors import TooOften
from tables.models import Room
from tables.nights import weeks
from tables.nights.board import board
from tables.nights.models import Night
from tables.views.access import room_by_token
from tables.views.room import live_page, outsiders_page

from . import following, pairing
from .models import Tv
from .pairing import Subject

RETRY_SECONDS = 60


@require_safe
@never_cache
def tv(request: HttpRequest) -> HttpResponse:
    """Show a TV its code, or whatever it has been paired with."""
    key = pairing.key_in(request.COOKIES)
    try:
        tv = pairing.find(key) or pairing.new_tv(key, limits.address(request))
    except TooOften as refusal:
        response = render(request, "tv/code.html", status=refusal.status)
        response["Refresh"] = RETRY_SECONDS
        return response
    subject = _catch_up(tv)
    asks = reverse("tv_now", query={"showing": _name_of(subject)})
    if isinstance(subject, Room):
        response = _room_page(request, subject, socket="/ws/tv/?", admits=asks, asks=asks)
    elif subject:
        response = _night_page(request, "nights/tv.html", tv, subject, asks=asks)
    else:
        response = render(request, "tv/code.html", {"code": tv.code, "asks": asks})
    response["Content-Language"] = translation.get_language()
    response.set_cookie(
        own_name(pairing.COOKIE),
        tv.key,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@require_safe
@never_cache
def now(request: HttpRequest) -> HttpResponse:
    """Answer a TV's regular question: 409 if its page is no longer the right one."""
    if not (key := pairing.key_in(request.COOKIES)):
        return HttpResponse(status=400)
    tv = pairing.find(key)
    if tv is None or _name_of(subject := _catch_up(tv)) != request.GET.get("showing"):
        return HttpResponse(status=409)
    if isinstance(subject, Night):
        return _night_page(request, "nights/live_tv.html", tv, subject)
    return HttpResponse(status=204)


def _catch_up(tv: Tv) -> Subject | None:
    """What the TV is to show by now. Its language is activated."""
    if tv.language:
        translation.activate(tv.language)
    following.move_on(tv)
    return following.on_screen(tv)


def _name_of(subject: Subject | None) -> str:
    """What tells one page of a TV from another. A follow link is on the page, as its QR code."""
    if isinstance(subject, Room):
        return pairing.link_of(subject).token if subject.real_cards else f"room-{subject.pk}"
    return f"night-{subject.pk}" if subject else "code"


def _room_page(request: HttpRequest, room: Room, **addresses: str) -> HttpResponse:
    if not room.real_cards:
        return live_page(request, "tv/table.html", {"room": room, **addresses})
    context = {"room": room, "link": pairing.link_of(room), **addresses}
    return live_page(request, "tv/scores.html", context)


def _night_page(
    request: HttpRequest, template: str, tv: Tv, night: Night, **addresses: str
) -> HttpResponse:
    assert tv.paired_by is not None
    context = {"night": night, "board": board(night, tv.paired_by), "later": weeks.after(night)}
    return render(request, template, context | addresses)


@never_cache
def members_tv(request: HttpRequest, token: str) -> HttpResponse:
    """The same show in a member's own browser. Anyone else may join here, and is given no seat."""
    room = room_by_token(token)
    if not find_member(request.user.pk, room.club_id):
        return outsiders_page(request, room)
    if request.method == "POST":  # Join, from a page that was opened before they had.
        return redirect(request.path)
    admits = reverse("admits", args=[token], query={"tv": 1})
    return _room_page(request, room, socket=f"/ws/r/{token}/?tv=1&", admits=admits)


@require_safe
@never_cache
def follow(request: HttpRequest, token: str) -> HttpResponse:
    link = pairing.followed_by(token)
    if link is None or link.room.locked:
        status = 403 if link else 404
        return render(request, "tv/shut.html", {"is_locked": bool(link)}, status=status)
    context = {"room": link.room, "socket": f"/ws/f/{token}/?", "admits": request.path}
    return live_page(request, "tv/scores.html", context)


def photo(request: HttpRequest, animal: str, key: str) -> HttpResponse:
    """The club's view of a photo, told whether this browser is one of its TVs."""
    tv = pairing.find(cookie) if (cookie := pairing.key_in(request.COOKIES)) else None
    return faces.photo(request, animal, key, tv.paired_by.club_id if tv and tv.paired_by else None)
