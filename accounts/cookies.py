"""Cookies of our own.

Browsers share cookies between all the ports of a host, and every Django site calls its own
`sessionid`. So each cookie travels under a name that belongs to this installation, and is given
to Django under the usual one. The usual name is read too, for browsers that hold only that, and
a login that is found there moves to ours.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

SESSION, LANGUAGE = settings.SESSION_COOKIE_NAME, settings.LANGUAGE_COOKIE_NAME
_LASTING = (SESSION, LANGUAGE, settings.CSRF_COOKIE_NAME)
NAMES = (*_LASTING, CookieStorage.cookie_name)


def own_name(name: str) -> str:
    """Our name for a cookie. Made from the secret key, it survives a new port or a restore."""
    return f"niuniu_{salted_hmac('cookies', '', algorithm='sha256').hexdigest()[:8]}_{name}"


def ours(sent: Mapping[str, str]) -> dict[str, str]:
    """This site's cookies among those that a browser sent, under the usual names."""
    found = {}
    for name in NAMES:
        own, usual = sent.get(own_name(name)), sent.get(name) if name in _LASTING else None
        if name == SESSION and usual and usual != own and not _is_live(own):
            usual = usual if _is_live(usual) else None
            own = usual or own
        if value := own or usual:
            found[name] = value
    return found


def _is_live(session_key: str | None) -> bool:
    if not session_key or not session_key.isalnum():
        return False
    with suppress(OperationalError):  # Whatever needs the database next will say that it is down.
        return Session.objects.filter(pk=session_key).exists()
    return False


def own_cookies_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        sent, held = request.COOKIES, ours(request.COOKIES)
        request.COOKIES = {name: sent[name] for name in sent.keys() - NAMES} | held
        response = get_response(request)
        if request.method != "POST" and SESSION in response.cookies:
            _keep_a_newer_login(response)
        _adopt(response, sent, held)
        for name in response.cookies.keys() & NAMES:
            cookie = response.cookies.pop(name)
            response.cookies[own_name(name)] = cookie.value
            response.cookies[own_name(name)].update(dict(cookie))
        if SESSION in held and sent.get(SESSION) == held[SESSION]:
            response.delete_cookie(SESSION)  # Or it would come back after the next sign-out.
        return response

    return middleware


def _keep_a_newer_login(response: HttpResponse) -> None:
    """Stop a slow page from deleting the session cookie of a sign-in that came meanwhile."""
    if not response.cookies[SESSION].value:
        del response.cookies[SESSION]


def _adopt(response: HttpResponse, sent: Mapping[str, str], held: Mapping[str, str]) -> None:
    """Set again, under our own names, the lasting cookies that came only under the usual ones."""
    for name in held.keys() & {SESSION, LANGUAGE} - response.cookies.keys():
        if sent.get(own_name(name)) != held[name]:
            response.set_cookie(
                name,
                held[name],
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
