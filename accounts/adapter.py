"""How allauth behaves here."""

import unicodedata
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from common.errors import Refused

from .models import User

INVITED = "invited"
"""The session key that is set once a visitor has opened a good invite or room link."""


def normal_username(username: str) -> str:
    """`Ａｂｃ`, `Abc` and `abc` are one person."""
    return unicodedata.normalize("NFKC", username).strip().lower()


def may_sign_up(request: HttpRequest) -> bool:
    return settings.SIGNUP == "open" or bool(request.session.get(INVITED))


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return str(super().clean_username(normal_username(username), shallow))

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        """Someone else may take the username while the password is being hashed."""
        super().save_user(request, user, form, commit=False)
        try:
            if commit:
                with transaction.atomic():
                    user.save()
        except IntegrityError:
            raise Refused("That username is taken.") from None
        return user

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: object,
        **kwargs: object,
    ) -> None:
        """The page itself shows who is signed in."""
        if not (message_template or "").endswith(("logged_in.txt", "logged_out.txt")):
            super().add_message(request, level, message_template, *args, **kwargs)
