"""Letting a visitor in with only a nickname."""

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest

from common import limits

from .actions import create_without_login
from .models import User


def signed_in(request: HttpRequest) -> User:
    """The user of a view that requires a login."""
    assert isinstance(request.user, User)
    return request.user


def sign_in_as_guest(request: HttpRequest, nickname: str) -> User:
    limits.GUESTS.spend(limits.address(request))
    guest = create_without_login(User.Kind.GUEST, nickname)
    login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])
    return guest
