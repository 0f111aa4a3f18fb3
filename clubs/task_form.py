"""The form in which an admin writes a task."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from clubs.forms import card_days_field
from clubs.models import ClassName, LuckCard, Task
from common import changes
from common.edits import EditForm
from common.forms import AmountField, LineField

_CHOICES = {
    "kind": Task.Kind,
    "goal": Task.Goal,
    "hand_class": ClassName,
    "reward_card": LuckCard.Kind,
}
_NEEDED = _("This is needed for this kind of task.")


def _moment_field(label: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(
        label=label,
        required=False,
        widget=widget,
        help_text=_("For an event, in the club's time zone."),
    )


class TaskForm(EditForm):
    kind = forms.ChoiceField(label=_("Kind"), choices=Task.Kind.choices)
    title = LineField(label=_("Title"), max_length=40, required=False)
    goal = forms.ChoiceField(label=_("Goal"), choices=Task.Goal.choices)
    target = AmountField(label=_("How many"), min_value=1, max_value=1_000_000)
    hand_class = forms.ChoiceField(
        label=_("Class"),
        required=False,
        choices=[("", "—"), *ClassName.choices],
        help_text=_("For a goal that names a class."),
    )
    within_hands = AmountField(
        label=_("Within how many hands"),
        required=False,
        min_value=1,
        max_value=100,
        help_text=_("For a random task."),
    )
    starts_at = _moment_field(_("Starts"))
    ends_at = _moment_field(_("Ends"))
    reward_chips = AmountField(label=_("Reward in chips"))
    reward_card = forms.ChoiceField(
        label=_("Reward as a luck card"),
        required=False,
        choices=[("", "—"), *LuckCard.Kind.choices],
    )
    card_days = card_days_field()
    enabled = forms.BooleanField(label=_("Switched on"), required=False)

    def __init__(self, data: Any, task: Task) -> None:
        super().__init__(data, initial={name: getattr(task, name) for name in self.base_fields})
        self.is_new = task.pk is None
        # Progress is kept by the day, the draw or for good, according to the kind.
        self.fields["kind"].disabled = not self.is_new
        if not self.is_new:
            self.starts_from(self.initial)

    def clean(self) -> None:
        values = self.cleaned_data
        if self.errors:
            return
        used = {
            "hand_class": values["goal"] in (Task.Goal.HOLD, Task.Goal.WIN_WITH),
            "within_hands": values["kind"] == Task.Kind.RANDOM,
            "starts_at": values["kind"] == Task.Kind.EVENT,
            "ends_at": values["kind"] == Task.Kind.EVENT,
        }
        for name, is_used in used.items():
            if not is_used:
                values[name] = "" if name == "hand_class" else None
            elif not values[name]:
                self.add_error(name, _NEEDED)
            elif isinstance(values[name], datetime) and not 2000 <= values[name].year <= 2999:
                self.add_error(name, self.fields[name].error_messages["invalid"])
        start, end = values.get("starts_at"), values.get("ends_at")
        if start and end and end <= start:
            self.add_error("ends_at", _("The end must come after the start."))
        if values.get("within_hands") and values["within_hands"] < values["target"]:
            self.add_error("within_hands", _("That is too few hands to reach the goal."))
        if not values["reward_chips"] and not values["reward_card"]:
            self.add_error("reward_chips", _("Give a reward: chips, a luck card, or both."))

    def differences(self) -> list[changes.Change]:
        before = dict.fromkeys(self.fields) if self.is_new else self.initial
        with translation.override(None):
            return changes.between(self._described(before), self._described(self.cleaned_data))

    def _described(self, values: Any) -> dict[str, changes.Value]:
        described = {}
        for name, field in self.fields.items():
            value = field.prepare_value(values[name])
            described[str(field.label)] = changes.value_of(
                _CHOICES[name](value) if value and name in _CHOICES else value
            )
        return described
