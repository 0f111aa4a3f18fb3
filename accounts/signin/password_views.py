"""Allauth's pages, for a site where whoever opens them may already be a guest."""

import logging
from typing import Any

from allauth.account import views as allauth
from django.core import mail
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from common.forms import refusals_on
from common.links import next_page

from . import sharing
from .guests import current_guest

log = logging.getLogger(__name__)


class Login(allauth.LoginView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest) -> Any:
        if request.user.is_authenticated and not current_guest(request):
            return redirect(next_page(request) or "home")
        return super().dispatch(request)

    def form_valid(self, form: Any) -> Any:
        with refusals_on(form):
            if form.user.is_active:
                sharing.hand_over_to(self.request, form.user)
            return super().form_valid(form)
        return self.form_invalid(form)


class Signup(allauth.SignupView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest) -> Any:
        if current_guest(request):
            return redirect(reverse("keep_account", query={"next": next_page(request)}))
        if request.user.is_authenticated:
            return redirect(next_page(request) or "home")
        return super().dispatch(request)

    def form_valid(self, form: Any) -> Any:
        with refusals_on(form, "username"):
            return super().form_valid(form)
        return self.form_invalid(form)


class PasswordReset(allauth.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> HttpResponse:
        try:
            # Tried for every address, so that a failure does not tell which have an account.
            with mail.get_connection():
                pass
            response: HttpResponse = super().form_valid(form)
        except OSError as error:
            log.error("Mail could not be sent. Check EMAIL_URL: %s", type(error).__name__)
            form.add_error(
                None,
                _("The mail could not be sent. Ask whoever runs this server for a reset link."),
            )
            response = self.form_invalid(form)
        return response


class PasswordResetFromKey(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def logout(self) -> None:
        """Sign out anyone but a guest, who could not get back in without the account."""
        if not current_guest(self.request):
            super().logout()
