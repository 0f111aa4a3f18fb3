"""Who gets a club's pages. To an outsider a club does not exist."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone

from .actions import last_seen
from .authority import lock_club, require_admin, require_chips
from .models import Club, Member

View = Callable[..., HttpResponseBase]


def find_member(user_id: int | None, club_id: int) -> Member | None:
    members = Member.objects.filter(user=user_id, club_id=club_id, status=Member.Status.ACTIVE)
    return members.select_related("club", "user", "last_seen").first() if user_id else None


def require_member(request: HttpRequest, club_id: int) -> Member:
    """The visitor as a member of this club. Times on the page then follow the club's zone."""
    member = find_member(request.user.pk, club_id) if club_id < 2**63 else None
    if member is None:
        raise Http404
    timezone.activate(member.club.zone)
    if request.method == "GET":
        last_seen.note_visit(member)
    return member


@contextmanager
def editing(request: HttpRequest, club: Club) -> Iterator[Club]:
    """Yield the club to edit. For a POST it is read afresh, and locked until the block ends."""
    if request.method != "POST":
        yield club
        return
    with transaction.atomic():
        yield lock_club(club.pk)


def for_members(view: View) -> View:
    """Open a view to members only, and give it the member in place of the route's `club_id`."""

    @login_required
    @wraps(view)
    def checked(request: HttpRequest, club_id: int, **route: Any) -> HttpResponseBase:
        return view(request, require_member(request, club_id), **route)

    return checked


def for_admins(view: View) -> View:
    @for_members
    @wraps(view)
    def checked(request: HttpRequest, me: Member, **route: Any) -> HttpResponseBase:
        require_admin(me)
        return view(request, me, **route)

    return checked


def about_chips(view: View) -> View:
    """Shut a view in a club that keeps scores only. Put it under `for_members` or `for_admins`."""

    @wraps(view)
    def checked(request: HttpRequest, me: Member, **route: Any) -> HttpResponseBase:
        require_chips(me.club)
        return view(request, me, **route)

    return checked
