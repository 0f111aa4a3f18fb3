"""Editing what someone else may change meanwhile."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from django import forms
from django.core.cache import cache
from django.utils.translation import gettext

from .links import new_token

_PAGE = " page"
_REMEMBERED_SECONDS = 86400


class Conflict(NamedTuple):
    name: str
    label: str
    theirs: str
    mine: str


class EditForm(forms.Form):
    """A form for something that others may edit too.

    It saves exactly what it shows, unless that would undo a change that its page has not seen.

    The page carries `seen`, the values that it was opened with. The form that lists the
    `conflicts` has seen them, so sending it again overrules them, and `theirs` takes them in.
    """

    seen = ""
    conflicts: Sequence[Conflict] = ()

    def starts_from(self, stored: Mapping[str, Any]) -> None:
        """Note the stored values, and find what someone else changed since the form was opened.

        Call this once the fields are final, and before the form is validated.
        """
        fields = {name: field for name, field in self.fields.items() if not field.disabled}
        now = {name: _as_text(field, stored.get(name)) for name, field in fields.items()}
        self.seen = json.dumps(now | {_PAGE: new_token()}, ensure_ascii=False)
        if not (seen := _read(self.data.get("seen", ""))):
            return
        data = {name: self.data[name] for name in self.data}
        taken = now.keys() & data.get("theirs", "").split()
        self.data = data | {name: seen.get(name, now[name]) for name in taken}
        typed = {
            name: _as_text(field, field.widget.value_from_datadict(self.data, self.files, name))
            for name, field in fields.items()
        }
        # After Back, what this very page saved before is nobody else's change.
        page = f"edited:{seen.get(_PAGE, '')[:32].encode(errors='replace').hex()}"
        known = now | seen, typed, cache.get(page, typed)
        self.conflicts = [
            Conflict(name, str(field.label), *(_in_words(field, v[name]) for v in (now, typed)))
            for name, field in fields.items()
            if _meaning(field, now[name]) not in [_meaning(field, v.get(name, "")) for v in known]
        ]
        if _PAGE in seen and not self.conflicts:
            cache.set(page, typed, _REMEMBERED_SECONDS)

    def is_valid(self) -> bool:
        return super().is_valid() and not self.conflicts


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
