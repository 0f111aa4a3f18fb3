"""Editing what someone else may change meanwhile."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext


class EditForm(forms.Form):
    """Its page carries `seen`, the values that it was opened with.

    A field that was left alone takes what is stored now. One that both people changed is an error,
    once: the form that shows it has seen the other's value, so saving again overrules that.
    """

    seen = ""
    _conflicts: Mapping[str, str] = {}

    def starts_from(self, stored: Mapping[str, Any]) -> None:
        """Call this once the fields are final, and before the form is validated."""
        fields = {name: field for name, field in self.fields.items() if not field.disabled}
        now = {name: _as_text(field, stored.get(name)) for name, field in fields.items()}
        self.seen, conflicts = json.dumps(now, ensure_ascii=False), {}
        if not (seen := _read(self.data.get("seen", ""))):
            return
        data = {name: self.data[name] for name in self.data}
        for name, field in fields.items():
            typed = _as_text(field, field.widget.value_from_datadict(data, self.files, name))
            mine, was, theirs = (
                _meaning(field, text) for text in (typed, seen.get(name, now[name]), now[name])
            )
            if mine == was:
                data[name] = now[name]
            elif theirs not in (was, mine):
                conflicts[name] = _in_words(field, now[name])
        self.data, self._conflicts = data, conflicts

    def full_clean(self) -> None:
        super().full_clean()
        for name, theirs in self._conflicts.items():
            message = gettext(
                "This was changed to “%(value)s” after you opened the page. "
                "Send the form again to use yours."
            )
            self.add_error(name, message % {"value": theirs})


def _read(text: str) -> dict[str, str]:
    with suppress(ValueError, AttributeError, RecursionError):
        return {name: str(value) for name, value in json.loads(text).items()}
    return {}


def _as_text(field: forms.Field, value: Any) -> str:
    if isinstance(field, forms.BooleanField):
        return "on" if value else ""
    if isinstance(field, forms.DateTimeField):
        value = field.widget.format_value(field.prepare_value(value))
    return "" if value is None else str(value)


def _meaning(field: forms.Field, text: str) -> object:
    try:
        return field.clean(text)
    except forms.ValidationError:
        return text


def _in_words(field: forms.Field, text: str) -> str:
    if isinstance(field, forms.BooleanField):
        return gettext("Yes") if text else gettext("No")
    labels = {str(value): str(label) for value, label in getattr(field, "choices", ())}
    return labels.get(text, text) or "—"
