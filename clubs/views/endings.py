"""The pages on which an owner could leave a club behind: signing out, and deleting it."""

from typing import Any

from allauth.account.views import LogoutView
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signin.codes import has_another_device
from accounts.signin.guests import current_guest
from clubs.access import for_admins
from clubs.actions import endings
from clubs.forms import DeleteClubForm
from clubs.models import Member
from common.errors import Forbidden, Refused
from common.forms import posted


class Logout(LogoutView):  # type: ignore[misc]
    def _gone_for_good(self) -> User | None:
        guest = current_guest(self.request)
        is_last = guest and not has_another_device(guest, self.request.session.session_key)
        return guest if is_last else None

    def get_context_data(self, **context: Any) -> Any:
        guest = self._gone_for_good()
        owned = endings.owned_by(guest) if guest else []
        return super().get_context_data(
            is_for_good=bool(guest),
            owned=owned,
            stranded=[club for club in owned if endings.has_other_members(club)],
            **context,
        )

    def post(self, request: HttpRequest) -> Any:
        try:
            if guest := self._gone_for_good():
                endings.abandon_clubs(guest)
        except Refused:
            return self.get(request)  # It names the clubs, and what can be done.
        return super().post(request)


@for_admins
def delete_club(request: HttpRequest, me: Member) -> HttpResponse:
    if not me.is_owner:
        raise Forbidden("Only the owner can delete the club.")
    form = DeleteClubForm(posted(request))
    if form.is_valid():
        endings.delete_club(me)
        messages.success(request, _("The club is deleted."))
        return redirect("home")
    count = me.club.members.filter(status=Member.Status.ACTIVE).count()
    return render(request, "clubs/delete.html", {"me": me, "form": form, "count": count})
