from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from common.forms import LineField

from .adapter import normal_username
from .models import NICKNAME_LENGTH, User


def _nickname_field() -> LineField:
    return LineField(
        label=_("Nickname"),
        max_length=NICKNAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )


def _plain(form: forms.BaseForm) -> None:
    """Drop allauth's placeholders and hints, which repeat the labels and our own links."""
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)
        field.help_text = ""


class GuestForm(forms.Form):
    nickname = _nickname_field()


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _plain(self)

    def clean_login(self) -> str:
        return normal_username(super().clean_login())


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _plain(self)
        self.fields["password1"].help_text = _("At least 8 characters.")

    def signup(self, request: HttpRequest, user: User) -> None:
        # The username is kept in lower case; the nickname starts as it was typed.
        user.nickname = self.data["username"].strip()[:NICKNAME_LENGTH]
        user.save(update_fields=["nickname"])


class KeepAccountForm(forms.Form):
    username = forms.CharField(
        label=_("Username"), max_length=150, widget=forms.TextInput({"autocomplete": "username"})
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        return str(get_adapter().clean_username(self.cleaned_data["username"]))


class ProfileForm(forms.Form):
    nickname = _nickname_field()
    avatar = forms.RegexField(r"\A[0-9a-f]{1,8}\Z", label=_("Avatar"))
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        choices=[("", _("Same as my browser")), *settings.LANGUAGES],
    )
    email = forms.EmailField(
        label=_("Email"),
        required=False,
        max_length=254,
        help_text=_("Only used to reset a forgotten password."),
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(
            data, initial={"nickname": user.name, "language": user.language, "email": user.email}
        )
        if user.is_guest or not settings.HAS_MAIL:
            del self.fields["email"]

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))
