"""Error pages, and refusals that a view did not show by itself."""

import logging
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from csp.middleware import CSPMiddleware
from django.conf import settings
from django.contrib import messages
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, parse_cookie
from django.http.request import HttpHeaders
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.security import SecurityMiddleware
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from common.errors import Busy, Forbidden, Refused
from common.forms import repeatable

from . import terminal

log = logging.getLogger(__name__)
Headers = Iterable[tuple[bytes, bytes]]


def error_page(status: int, text: str) -> HttpResponse:
    """An error page, made without the request so that it needs no database."""
    return HttpResponse(
        render_to_string("error.html", {"status": status, "text": text}), status=status
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(400, _("The server could not make sense of that request."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(403, _("You are not allowed to see this page."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.resolver_match is None and (meant := _link_in(request.path)):
        return redirect(meant)
    return error_page(
        404, _("There is nothing here. The link may be mistyped, withdrawn, or for members only.")
    )


def _link_in(path: str) -> str | None:
    """The link that was meant, where a chat program added more of the sentence: `/r/…/，快来`."""
    link = re.split(r"[^A-Za-z0-9_/-]", path, maxsplit=1)[0]
    meant = f"{link.rstrip('/')}/"
    return meant if link != path and is_valid_path(meant) else None


def _before_django(headers: Headers, status: int, words: Callable[[], str]) -> HttpResponse:
    """An error page for a request that Django never sees: in its language, with usual headers."""
    from accounts import cookies  # It needs Django's apps, which importing the server does not.

    request = HttpRequest()
    for name, value in headers:
        request.META[HttpHeaders.to_wsgi_name(name.decode("latin-1"))] = value.decode("latin-1")
    sent = parse_cookie(request.META.get("HTTP_COOKIE", ""))
    sent.pop(cookies.SESSION, None)  # Looking it up would need the database.
    request.COOKIES = cookies.ours(sent)
    with translation.override(translation.get_language_from_request(request)):
        page = error_page(status, words())
    for middleware in XFrameOptionsMiddleware, CSPMiddleware, SecurityMiddleware:
        middleware(lambda request: page).process_response(request, page)
    page["Cache-Control"] = "no-cache, private"
    return page


def too_large(headers: Headers) -> HttpResponse:
    def words() -> str:
        text = _("That is too large to send. The limit is %(size)s KB. Go back and choose again.")
        return text % {"size": settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024}

    return _before_django(headers, 413, words)


def too_busy(headers: Headers) -> HttpResponse:
    page = _before_django(
        headers, 503, lambda: _("The server is too busy for this page. Try again in a moment.")
    )
    page["Retry-After"] = "2"
    return page


def server_error(request: HttpRequest) -> HttpResponse:
    return error_page(500, _("Something went wrong on the server. Your chips are safe."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = request.headers.get("Origin", "")[:100]
    if reason.startswith("Origin checking failed") and "://" in origin:
        return set_up_wrongly(request, 403, partial(unknown_address, origin))
    return error_page(
        403,
        _("That form has gone stale. Go back, reload the page and try again. Cookies must be on."),
    )


def unknown_address(origin: str) -> str:
    if settings.SHARED_URL:
        text = _(
            "This server's address is %(url)s, not %(origin)s. Open it there. If that is wrong, "
            "whoever runs it must correct NIUNIU_URL."
        )
    else:
        text = _(
            "This server does not know %(origin)s as its address. If it is, whoever runs the "
            "server must set NIUNIU_URL=%(origin)s and start it again."
        )
    return text % {"origin": origin, "url": settings.SHARED_URL}


def set_up_wrongly(
    request: HttpRequest, status: int, explain: Callable[[], object]
) -> HttpResponse:
    """Log a mistake in the set-up and return its error page, each in its reader's language."""
    with translation.override(terminal.language()):
        log.warning("%s", explain())
    with translation.override(translation.get_language_from_request(request)):
        return error_page(status, str(explain()))


def could_not_save(error: OperationalError) -> HttpResponse:
    log.error("The database refused a request: %s", error)
    return error_page(503, _("The server could not save that. Try again in a moment."))


class RefusalMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        timezone.deactivate()

    def process_exception(self, request: HttpRequest, exception: Any) -> HttpResponse | None:
        if isinstance(exception, OperationalError):
            return could_not_save(exception)
        if not isinstance(exception, Refused):
            return None
        back = request.headers.get("Referer")
        is_ours = back and url_has_allowed_host_and_scheme(back, request.get_host())
        if (
            request.method == "POST"
            and back
            and is_ours
            and not isinstance(exception, Forbidden | Busy)
        ):
            messages.error(request, str(exception))
            return repeatable(HttpResponseRedirect(back))
        return error_page(exception.status, str(exception))
