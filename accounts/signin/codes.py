"""One-use codes that sign a person in on another device."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import SignInCode, User
from common import limits
from common.errors import Refused
from common.links import new_digits, new_token

from . import guests, sharing

DIGITS = 12
CODE_MINUTES = 10
OPERATOR_DAYS = 3


def _good() -> QuerySet[SignInCode]:
    return SignInCode.objects.filter(
        used_in="", expires_at__gt=timezone.now(), user__is_active=True
    )


def waiting(session_key: str) -> SignInCode | None:
    return _good().filter(made_in=session_key).first()


def make(user: User, session_key: str) -> SignInCode:
    return _replace(user, new_digits(DIGITS), timedelta(minutes=CODE_MINUTES), session_key)


def make_by_operator(guest: User) -> SignInCode:
    """Make the operator's sign-in code for a guest. It lasts days, so it is too long to guess."""
    return _replace(guest, new_token(), timedelta(days=OPERATOR_DAYS), "")


@transaction.atomic
def _replace(user: User, code: str, lasts: timedelta, session_key: str) -> SignInCode:
    user.sign_in_codes.filter(used_in="").delete()
    expires_at = timezone.now() + lasts
    return user.sign_in_codes.create(code=code, expires_at=expires_at, made_in=session_key)


def find(code: str, address: str) -> SignInCode:
    limits.WRONG_SIGN_IN_CODES.check(address)
    if found := _good().select_related("user").filter(code=code).first():
        return found
    limits.WRONG_SIGN_IN_CODES.spend(address)
    raise Refused("That code is wrong, has been used or has expired. Get a new one.")


@transaction.atomic
def use(request: HttpRequest, code: SignInCode) -> None:
    if not _good().filter(pk=code.pk).update(expires_at=timezone.now(), used_in="opening"):
        raise Refused("That code is wrong, has been used or has expired. Get a new one.")
    sharing.hand_over_to(request, code.user)
    guests.sign_in(request, code.user)
    request.session.save()
    SignInCode.objects.filter(pk=code.pk).update(used_in=request.session.session_key)


def has_another_device(user: User, session_key: str | None) -> bool:
    """Whether a guest is signed in elsewhere, going by the codes that let their devices in."""
    pairs = user.sign_in_codes.exclude(used_in="").values_list("made_in", "used_in")
    others = {key for pair in pairs for key in pair} - {session_key}
    return Session.objects.filter(pk__in=others, expire_date__gt=timezone.now()).exists()
