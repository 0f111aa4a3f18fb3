"""Coming into a club, and leaving it."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.adapter import INVITED
from accounts.forms import GuestForm
from accounts.guests import sign_in_as_guest, signed_in
from clubs.access import for_members
from clubs.actions import clubs, members
from clubs.forms import NewClubForm
from clubs.models import Club, Invite, Member
from common.errors import Forbidden, Refused
from common.forms import posted, refusals_on


def door(request: HttpRequest, club: Club, invite: Invite | None = None) -> HttpResponse:
    """What a link shows to someone who is not in the club. Once in, they come back to it."""
    user = request.user
    member = club.members.filter(user=user).first() if user.is_authenticated else None
    if member and member.status == Member.Status.BANNED:
        raise Forbidden("You are banned from this club.")
    if member and member.status == Member.Status.PENDING:
        return render(request, "clubs/waiting.html", {"door": club})
    if invite and not invite.is_good:
        raise Refused("This invite is no longer good. Ask for a new one.")
    form = GuestForm(posted(request))
    if user.is_authenticated:
        if request.method == "POST":
            members.join(user, club, invite)
            return redirect(request.path)
    elif club.allows_guests and form.is_valid():
        with refusals_on(form):
            members.join(sign_in_as_guest(request, form.cleaned_data["nickname"]), club, invite)
            return redirect(request.path)
    elif not request.session.get(INVITED):
        request.session[INVITED] = True
    return render(request, "clubs/door.html", {"door": club, "form": form})


def invite(request: HttpRequest, token: str) -> HttpResponse:
    found = get_object_or_404(Invite.objects.select_related("club"), token=token)
    if found.club.members.filter(user=request.user.pk, status=Member.Status.ACTIVE).exists():
        return redirect(found.club)
    return door(request, found.club, found)


@login_required
def new_club(request: HttpRequest) -> HttpResponse:
    form = NewClubForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(clubs.found(signed_in(request), form.cleaned_data["name"]).club)
    return render(request, "clubs/new.html", {"form": form})


@for_members
@require_POST
def leave(request: HttpRequest, me: Member) -> HttpResponse:
    members.leave(me)
    return redirect("home")
