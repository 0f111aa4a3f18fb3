"""The usual mistakes in setting up a proxy or a tunnel. Each is made harmless, or is named."""

import logging
from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from common.internals import split_domain_port
from niuniu import errors, terminal

log = logging.getLogger(__name__)
Handler = Callable[[HttpRequest], HttpResponse]
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
HTTPS_COOKIE = "__Secure-niuniu_https"
"""It goes out with the redirect to HTTPS. Only a browser that is on HTTPS already keeps it."""
_advised: set[str] = set()


def correcting_middleware(get_response: Handler) -> Handler:
    """Make up for a proxy that hides the scheme or the host's name, if the address is HTTPS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not settings.SECURE_SSL_REDIRECT:
            return get_response(request)
        if not request.is_secure() and HTTPS_COOKIE in request.COOKIES:
            _advise(
                terminal.gettext(
                    "The proxy does not send X-Forwarded-Proto: https. Have it set that header."
                )
            )
            request.META["HTTP_X_FORWARDED_PROTO"] = "https"
        public = urlsplit(settings.SHARED_URL)
        name = split_domain_port(request.META.get("HTTP_HOST", ""))[0]
        if request.is_secure() and name in (*LOOPBACK, public.hostname):
            request.META["HTTP_HOST"] = public.netloc
        response = get_response(request)
        if response.status_code == 301 and not request.is_secure():
            response["Cache-Control"] = "no-store"
            response.set_cookie(
                HTTPS_COOKIE, "1", settings.SESSION_COOKIE_AGE, secure=True, httponly=True
            )
        return response

    return middleware


def explaining_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        for status, mistake_in in (400, _host), (426, _socket), (400, _forwarding):
            if mistake_in(request):
                return errors.set_up_wrongly(request, status, partial(mistake_in, request))
        return get_response(request)

    return middleware


def _host(request: HttpRequest) -> str | None:
    try:
        request.get_host()
    except DisallowedHost:
        host = request.headers.get("Host", "")[:100]
        if settings.SHARED_URL:
            return _(
                "This server's address is %(url)s, not %(host)s. Whoever runs it can correct "
                "NIUNIU_URL, add that name to NIUNIU_ALLOWED_HOSTS, or have the proxy pass the "
                "Host header on unchanged."
            ) % {"url": settings.SHARED_URL, "host": host}
        scheme = "https" if "https" in request.headers.get("X-Forwarded-Proto", "") else "http"
        return errors.unknown_address(f"{scheme}://{host}")
    return None


def _socket(request: HttpRequest) -> str | None:
    if not request.path.startswith("/ws/"):
        return None
    return _(
        "A WebSocket arrived as a plain request, so tables cannot connect. Have the proxy pass on "
        "the Upgrade and Connection headers, over HTTP/1.1."
    )


def _forwarding(request: HttpRequest) -> str | None:
    """Check X-Forwarded-For, which rate limits go by. Returns a complaint, or only logs advice."""
    header, expected = request.headers.get("X-Forwarded-For"), settings.ALLAUTH_TRUSTED_PROXY_COUNT
    found = len(header.split(",")) if header else 0
    if 0 < found < expected:
        return _(
            "NIUNIU_PROXIES is %(expected)s, but X-Forwarded-For shows %(found)s. Lower the "
            "setting, or have each proxy add to that header."
        ) % {"expected": expected, "found": found}
    if found and not expected:
        _advise(
            terminal.gettext(
                "Visitors come through a proxy, and share its rate limits. Set NIUNIU_PROXIES=1."
            )
        )
    elif expected and not found and request.is_secure():
        _advise(
            terminal.gettext(
                "The proxy does not set X-Forwarded-For, so all visitors share one rate limit."
            )
        )
    return None


def _advise(advice: str) -> None:
    """Log a piece of advice, only once, since the site works all the same."""
    if advice not in _advised:
        _advised.add(advice)
        log.warning(advice)
