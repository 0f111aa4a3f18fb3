"""How allauth behaves here."""

import unicodedata

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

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
