"""Links to send to other people."""

import secrets

import segno
from django.conf import settings
from django.http import HttpRequest
from markupsafe import Markup


def new_token() -> str:
    return secrets.token_urlsafe(16)


def shared_url(request: HttpRequest, path: str) -> str:
    """The host may be looking at `localhost`, which is of no use on a friend's phone."""
    return (
        f"{settings.SHARED_URL}{path}" if settings.SHARED_URL else request.build_absolute_uri(path)
    )


def qr_code(url: str, title: str) -> Markup:
    code = segno.make(url, error="m", micro=False)
    svg = code.svg_inline(
        omitsize=True, border=3, light="#fff", svgclass="qr", lineclass=None, title=title
    )
    return Markup(svg)
