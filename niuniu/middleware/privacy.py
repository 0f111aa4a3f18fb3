"""Keeps every answer but a static file out of shared caches, whatever its view says."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from .proxies import Handler

_FOUND = (200, 206, 304)


def make_private(response: HttpResponse) -> None:
    """Keep a response out of shared caches. `no-store` would lose what was typed, after Back."""
    if not response.has_header("Cache-Control"):
        patch_cache_control(response, no_cache=True)
    patch_cache_control(response, private=True)


def private_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (request.path.startswith(settings.STATIC_URL) and response.status_code in _FOUND):
            make_private(response)
        return response

    return middleware
