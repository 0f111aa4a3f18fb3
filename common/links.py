"""Links to send to other people."""

import secrets

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme
from markupsafe import Markup


def new_token() -> str:
    return secrets.token_urlsafe(16)


def new_digits(count: int) -> str:
    return f"{secrets.randbelow(10**count):0{count}}"


def next_page(request: HttpRequest) -> str:
    """The page of ours that a visitor was on their way to, or nothing."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours and wanted.isprintable() else ""


def shared_url(request: HttpRequest, path: str) -> str:
    """The full URL of a path, for friends: the host's own `localhost` is of no use on a phone."""
    return (
        f"{settings.SHARED_URL}{path}" if settings.SHARED_URL else request.build_absolute_uri(path)
    )


def qr_code(url: str, title: str) -> Markup:
    code = segno.make(url, error="m", micro=False)
    svg = code.svg_inline(
        omitsize=True, border=3, light="#fff", svgclass="qr", lineclass=None, title=title
    )
    return Markup(svg)
