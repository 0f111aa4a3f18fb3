"""Error pages, and refusals that a view did not show by itself."""

import logging
from typing import Any

from django.contrib import messages
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from common.errors import Forbidden, Refused

log = logging.getLogger(__name__)


def error_page(status: int, text: str) -> HttpResponse:
    """Made without the request, so that it needs no database."""
    return HttpResponse(
        render_to_string("error.html", {"status": status, "text": text}), status=status
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(400, _("The server could not make sense of that request."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(403, _("You are not allowed to see this page."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(
        404, _("There is nothing here. The link may be mistyped, withdrawn, or for members only.")
    )


def server_error(request: HttpRequest) -> HttpResponse:
    return error_page(500, _("Something went wrong on the server. Your chips are safe."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_page(
        403,
        _("That form has gone stale. Go back, reload the page and try again. Cookies must be on."),
    )


class RefusalMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        timezone.deactivate()

    def process_exception(self, request: HttpRequest, exception: Any) -> HttpResponse | None:
        if isinstance(exception, OperationalError):
            log.error("The database refused a request: %s", exception)
            return error_page(503, _("The server could not save that. Try again in a moment."))
        if not isinstance(exception, Refused):
            return None
        back = request.headers.get("Referer")
        is_ours = back and url_has_allowed_host_and_scheme(back, request.get_host())
        if request.method == "POST" and back and is_ours and not isinstance(exception, Forbidden):
            messages.error(request, str(exception))
            return redirect(back)
        return error_page(exception.status, str(exception))
