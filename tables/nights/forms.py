"""Planning a night."""

import json
from datetime import timedelta
from typing import Any
from zlib import crc32
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from clubs import zones
from clubs.models import Club, LuckCard
from common import changes
from common.edits import EditForm
from common.forms import AmountField, NameField
from tables.actions.games import for_a_match
from tables.engine.rules import rules_file
from tables.engine.rules.house import MOST_PLAYERS, PRESETS, Rules
from tables.rule_words import PRESET_NAMES

from .models import Night
from .plans import MOST_ROUNDS

FEWEST_SEATS = 3
"""With tables of two, an odd number of people would leave one of them alone."""
MOST_HANDS = 50
USUAL_HANDS, USUAL_SEATS = 8, 6
_AS_IT_IS = "kept"


def first_rules(club: Club) -> Rules:
    """What a new night's form shows: the club's default rules, or else `party`."""
    if not (default := club.saved_rules.filter(is_default=True).first()):
        return for_a_match(PRESETS["party"], USUAL_HANDS, USUAL_SEATS)
    rules = rules_file.unchecked(default.rules)
    hands = min(rules.hands or USUAL_HANDS, MOST_HANDS)
    return for_a_match(rules, hands, max(rules.players, FEWEST_SEATS))


class NightForm(EditForm):
    """The form in which an admin plans a night.

    Use it with the night's own time zone active.
    """

    name = NameField(label=_("Title"), max_length=30)
    starts_at = forms.DateTimeField(
        label=_("Starts"),
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )
    time_zone = zones.field(help_text=_("Members see the time in their own."))
    weekly = forms.BooleanField(label=_("Every week"), required=False)
    game = forms.ChoiceField(
        label=_("Game"),
        help_text=_("Whichever you choose, it is played for a score, not chips."),
        error_messages={
            "invalid_choice": _(
                "Those rules were changed or deleted after you opened the page. Choose again."
            )
        },
    )
    rounds = AmountField(label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS)
    hands = AmountField(label=_("Hands in a round"), min_value=1, max_value=MOST_HANDS)
    seats = AmountField(
        label=_("Most players at a table"), min_value=FEWEST_SEATS, max_value=MOST_PLAYERS
    )
    prize_chips = AmountField(label=_("Chips for the winner"), required=False)
    prize_card = forms.ChoiceField(
        label=_("A luck card for the winner"),
        required=False,
        choices=[("", "—"), *LuckCard.Kind.choices],
    )

    def __init__(self, data: Any, club: Club, night: Night) -> None:
        self.is_new = night.pk is None
        self._games = {
            key: (translation.gettext(name), PRESETS[key]) for key, name in PRESET_NAMES.items()
        }
        for saved in club.saved_rules.order_by("name"):
            # The key changes with the rules, so a page that showed others no longer fits.
            key = f"{saved.pk}-{crc32(json.dumps(saved.rules, sort_keys=True).encode())}"
            entry = {key: (saved.name, rules_file.unchecked(saved.rules))}
            self._games = entry | self._games if saved.is_default else self._games | entry
        rules = night.rules
        alike = (
            key
            for key, (_name, game) in self._games.items()
            if for_a_match(game, rules.hands or 0, rules.players) == rules
        )
        if (game := next(alike, _AS_IT_IS)) == _AS_IT_IS:
            self._games[game] = translation.gettext("The rules that it has now"), rules
        stored = "name", "starts_at", "time_zone", "weekly", "rounds", "prize_chips", "prize_card"
        initial = {name: getattr(night, name) for name in stored}
        initial |= {"game": game, "hands": rules.hands, "seats": rules.players}
        super().__init__(data, initial=initial)
        if club.scores_only:  # The night keeps any prize that it has.
            for name in "prize_chips", "prize_card":
                self.fields[name].widget = forms.HiddenInput()
            self.fields["game"].help_text = ""
        choice: Any = self.fields["game"]
        choice.choices = [(key, name) for key, (name, _rules) in self._games.items()]
        if not self.is_new:
            self.starts_from(initial)

    def clean(self) -> None:
        values, now = self.cleaned_data, timezone.now()
        if "starts_at" not in values or "time_zone" not in values:
            return
        moment = values["starts_at"].replace(tzinfo=ZoneInfo(values["time_zone"]))
        values["starts_at"] = moment
        is_kept = not self.is_new and moment == self.initial["starts_at"]
        if not (is_kept or now - timedelta(minutes=5) < moment < now + timedelta(days=366)):
            self.add_error("starts_at", _("Choose a time from now to a year ahead."))

    def values(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        _name, game = self._games[values.pop("game")]
        rules = for_a_match(game, values.pop("hands"), values.pop("seats"))
        return values | {
            "stored_rules": rules_file.to_dict(rules),
            "prize_chips": values["prize_chips"] or 0,
        }

    def differences(self) -> list[changes.Change]:
        with translation.override(None):
            before = {} if self.is_new else self._described(self.initial)
            return changes.between(before, self._described(self.cleaned_data))

    def _described(self, values: Any) -> dict[str, changes.Value]:
        game, card = values["game"], values["prize_card"]
        starts_at = values["starts_at"].astimezone(ZoneInfo(values["time_zone"]))
        words = {
            "starts_at": f"{starts_at:%Y-%m-%d %H:%M}",
            "game": [PRESET_NAMES[game]] if game in PRESETS else self._games[game][0],
            "prize_chips": str(values["prize_chips"] or 0),
            "prize_card": changes.value_of(LuckCard.Kind(card)) if card else "",
        }
        return {
            str(field.label): words.get(name, changes.value_of(values[name]))
            for name, field in self.fields.items()
        }
