"""Making, changing and deleting people."""

import secrets

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import Q

from common.errors import Refused

from . import sessions, signals
from .models import DELETED_AVATAR, Friendship, User


def _placeholder_username(kind: User.Kind) -> str:
    """No account can have this name, because a username cannot hold a colon."""
    return f"{kind}:{secrets.token_hex(12)}"


def create_without_login(kind: User.Kind, nickname: str) -> User:
    """A guest or a bot."""
    return User.objects.create(
        username=_placeholder_username(kind),
        password=make_password(None),
        kind=kind,
        nickname=nickname,
    )


def keep_as_account(guest: User, username: str, password: str) -> None:
    guest.username, guest.kind = username, User.Kind.ACCOUNT
    guest.set_password(password)
    try:
        with transaction.atomic():
            guest.save(update_fields=["username", "kind", "password"])
    except IntegrityError:
        guest.refresh_from_db()
        raise Refused("That username is taken.") from None


@transaction.atomic
def update_profile(user: User, **values: str) -> None:
    for name, value in values.items():
        setattr(user, name, value)
    user.save(update_fields=list(values))
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
    signals.profile_changed.send(User, user=user)


@transaction.atomic
def delete_account(user: User) -> None:
    """Erase who this was. The row stays, so that hands and the ledger remain whole."""
    signals.deleting.send(User, user=user)
    Friendship.objects.filter(Q(asker=user) | Q(asked=user)).delete()
    EmailAddress.objects.filter(user=user).delete()
    User.objects.filter(pk=user.pk).update(
        kind=User.Kind.DELETED,
        username=_placeholder_username(User.Kind.DELETED),
        password=make_password(None),
        nickname="",
        first_name="",
        last_name="",
        email="",
        avatar=DELETED_AVATAR,
        last_login=None,
        is_active=False,
        is_staff=False,
        is_superuser=False,
    )
    user.refresh_from_db()
    signals.profile_changed.send(User, user=user)
    sessions.end_sockets(user)
