from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import KeepAccountForm
from accounts.models import User


class WayBackForm(forms.Form):
    password = KeepAccountForm.base_fields["password"]

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.fields["password"].label = _("New password")
        if user.is_guest:
            del self.fields["password"]
