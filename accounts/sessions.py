"""A socket outlives the request that opened it, so it must be told when its login ends."""

from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from common import broadcast

from .models import User


def end_sockets(user: User, session_key: str | None = None) -> None:
    """Close the sockets of one session, or of all."""
    broadcast.after_commit(
        broadcast.user_group(user.pk), {"type": "signed_out", "session": session_key}
    )


@receiver(user_logged_out)
def _on_logout(request: HttpRequest, user: User | None, **_: Any) -> None:
    if user is not None:
        end_sockets(user, request.session.session_key)
        user.sign_in_codes.filter(made_in=request.session.session_key, used_in="").delete()


@receiver([password_changed, password_reset])
def _on_new_password(user: User, **_: Any) -> None:
    end_sockets(user)
    user.sign_in_codes.all().delete()
