from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from common import limits
from common.edits import EditForm
from common.forms import NameField, as_validation_error

from .adapter import normal_username
from .models import NICKNAME_LENGTH, User


def _nickname_field() -> NameField:
    return NameField(
        label=_("Nickname"),
        max_length=NICKNAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )


def _plain(form: forms.BaseForm) -> None:
    """Drop allauth's placeholders and hints, which repeat the labels and our own links."""
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)
        field.help_text = ""
    if new_password := form.fields.get("password1"):
        new_password.help_text = _("At least 8 characters.")
        new_password.widget.render_value = True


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

    def signup(self, request: HttpRequest, user: User) -> None:
        # The username is kept in lower case; the nickname starts as it was typed.
        user.nickname = self.data["username"].strip()[:NICKNAME_LENGTH]
        user.save(update_fields=["nickname"])


class ChangePasswordForm(allauth.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _plain(self)


class NewPasswordForm(allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _plain(self)


class KeepAccountForm(forms.Form):
    username = forms.CharField(
        label=_("Username"), max_length=150, widget=forms.TextInput({"autocomplete": "username"})
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def clean_username(self) -> str:
        return str(get_adapter().clean_username(self.cleaned_data["username"]))


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Sign-in code"),
        max_length=100,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "one-time-code"}),
    )


class ProfileForm(EditForm):
    nickname = _nickname_field()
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
        stored = {name: getattr(user, name) for name in self.base_fields} | {"nickname": user.name}
        super().__init__(data, initial=stored)
        if user.is_guest or not settings.HAS_MAIL:
            del self.fields["email"]
        self.starts_from(stored)

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


class SignInAgainForm(forms.Form):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        with as_validation_error():
            limits.WRONG_PASSWORDS.check(self.user.pk)
            if not self.user.check_password(self.cleaned_data["password"]):
                limits.WRONG_PASSWORDS.spend(self.user.pk)
                raise forms.ValidationError(_("That is not your password."))


class DeleteAccountForm(SignInAgainForm):
    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data, user)
        if user.is_guest:
            del self.fields["password"]
