"""Letting a visitor in with only a nickname."""

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest

from accounts.actions import create_without_login
from accounts.models import User
from common import limits


def signed_in(request: HttpRequest) -> User:
    """The user of a view that requires a login."""
    assert isinstance(request.user, User)
    return request.user


def new_guest(request: HttpRequest, nickname: str) -> User:
    limits.GUESTS.spend(limits.address(request))
    return create_without_login(User.Kind.GUEST, nickname)


def sign_in(request: HttpRequest, user: User) -> None:
    """Sign the user in. A guest keeps their CSRF token, or other tabs and Back would go stale."""
    token = request.META.get("CSRF_COOKIE")
    login(request, user, backend=settings.AUTHENTICATION_BACKENDS[0])
    if user.is_guest and token:
        request.META["CSRF_COOKIE"] = token


def sign_in_as_guest(request: HttpRequest, nickname: str) -> User:
    guest = new_guest(request, nickname)
    sign_in(request, guest)
    return guest


def current_guest(request: HttpRequest) -> User | None:
    user = request.user
    return user if user.is_authenticated and user.is_guest else None
