"""A changed setting, as logs keep it: readable later in any language."""

from django.db.models import Choices
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

Value = str | list[str]
"""A string is shown as it is. A list holds words from the catalogue, or numbers."""
Change = tuple[str, Value, Value]
"""The setting's label in the catalogue, its old value and its new one."""


def between(old: dict[str, Value], new: dict[str, Value]) -> list[Change]:
    """The settings that differ. One that has only now come into play has no old value."""
    return [
        (label, old.get(label, ""), value)
        for label, value in new.items()
        if old.get(label) != value
    ]


def spell(value: Value) -> str:
    return (value if isinstance(value, str) else ", ".join(map(gettext, value))) or "—"


def value_of(setting: object) -> Value:
    if isinstance(setting, bool):
        return [gettext_noop("Yes") if setting else gettext_noop("No")]
    if isinstance(setting, Choices):
        with translation.override(None):
            return [str(setting.label)]
    return "" if setting is None else str(setting)
