"""Planning a night."""

from datetime import UTC, datetime, timedelta
from typing import Any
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

from .models import Night, Plan
from .plans import MOST_ROUNDS

FEWEST_SEATS = 3
"""With tables of two, an odd number of people would leave one of them alone."""
MOST_HANDS = 50
USUAL_HANDS, USUAL_SEATS = 8, 6
_AS_IT_IS = "kept"


def first_rules(club: Club) -> Rules:
    """What a new night's form shows: the club's default rules, or else `party`."""
    default = club.saved_rules.filter(is_default=True).first()
    return rules_file.unchecked(default.rules) if default else PRESETS["party"]


class WallClockField(forms.DateTimeField):
    """A day and a time in no zone, since the same form may choose the zone."""

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(UTC):
            moment = super().to_python(value)
        return moment and moment.replace(tzinfo=None)


class NightForm(EditForm):
    """The form in which an admin plans a night: with its whole series, or `only_this` week's."""

    FOR_A_TOURNAMENT = "rounds", "hands", "seats", "prize_chips", "prize_card"
    use_required_attribute = False  # A browser would refuse the form over a field that is hidden.

    name = NameField(label=_("Title"), max_length=30)
    starts_at = WallClockField(
        label=_("Starts"),
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )
    weekly = forms.BooleanField(label=_("Every week"), required=False)
    game = forms.ChoiceField(
        label=_("Game"),
        error_messages={
            "invalid_choice": _(
                "Those rules were changed or deleted after you opened the page. Choose again."
            )
        },
    )
    time_zone = zones.field(help_text=_("Members see the time in their own."))
    is_tournament = forms.BooleanField(label=_("Make it a tournament"), required=False)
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

    def __init__(self, data: Any, club: Club, night: Night, *, only_this: bool = False) -> None:
        self.is_new, self.only_this, series = night.pk is None, only_this, night.series
        self._games = {
            key: (translation.gettext(name), PRESETS[key]) for key, name in PRESET_NAMES.items()
        }
        for saved in club.saved_rules.order_by("name"):
            key = f"{saved.pk}-{saved.checksum}"
            entry = {key: (saved.name, rules_file.unchecked(saved.rules))}
            self._games = entry | self._games if saved.is_default else self._games | entry
        shows_series = series.weekly and not only_this
        plan: Plan = series if shows_series else night
        start = night.local_start.replace(tzinfo=None)
        initial = {name: getattr(plan, name) for name in Plan.FIELDS if name in self.base_fields}
        initial |= {
            "starts_at": datetime.combine(night.usual_day, series.time) if shows_series else start,
            "weekly": series.weekly,
            "time_zone": series.time_zone,
            "game": self._game_of(plan),
            "hands": min(plan.rules.hands or USUAL_HANDS, MOST_HANDS),
            "seats": plan.rules.players,
        }
        if not plan.is_tournament:
            initial["seats"] = max(plan.rules.players, FEWEST_SEATS)
            if initial["game"] in PRESETS:
                initial |= {"hands": USUAL_HANDS, "seats": USUAL_SEATS}
        super().__init__(data, initial=initial)
        if only_this:
            del self.fields["weekly"], self.fields["time_zone"]
            city = zones.city(series.time_zone)
            self.fields["starts_at"].help_text = _("In %(city)s time.") % {"city": city}
        if club.scores_only:  # The night keeps any prize that it has.
            for name in "prize_chips", "prize_card":
                self.fields[name].widget = forms.HiddenInput()
        choice: Any = self.fields["game"]
        choice.choices = [(key, name) for key, (name, _rules) in self._games.items()]
        if not self.is_new:
            self.starts_from(initial)

    def _game_of(self, plan: Plan) -> str:
        rules = plan.rules
        for key, (_name, game) in self._games.items():
            as_a_match = for_a_match(game, rules.hands or 0, rules.players)
            if (as_a_match if plan.is_tournament else game) == rules:
                return key
        self._games[_AS_IT_IS] = translation.gettext("The rules that it has now"), rules
        return _AS_IT_IS

    def clean(self) -> None:
        values = self.cleaned_data
        if not values.get("is_tournament"):  # Its fields are out of sight, whatever they hold.
            for name in self.FOR_A_TOURNAMENT:
                self.errors.pop(name, None)
                values[name] = self.initial[name]
        if self.only_this:
            values["time_zone"] = self.initial["time_zone"]
        if "starts_at" in values and "time_zone" in values:
            self._check_time(values["starts_at"], values["time_zone"])

    def _check_time(self, wall_clock: datetime, zone: str) -> None:
        was = self.initial["starts_at"].replace(second=0, microsecond=0), self.initial["time_zone"]
        moment, now = wall_clock.replace(tzinfo=ZoneInfo(zone)), timezone.now()
        if not self.is_new and was == (wall_clock, zone):
            self.cleaned_data["starts_at"] = self.initial["starts_at"]
        elif not now - timedelta(minutes=5) < moment < now + timedelta(days=366):
            self.add_error("starts_at", _("Choose a time from now to a year ahead."))
        elif moment.astimezone(UTC).astimezone(moment.tzinfo) != moment:
            self.add_error("starts_at", _("The clocks go forward then, so there is no such time."))

    def values(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        _name, rules = self._games[values["game"]]
        if values["is_tournament"]:
            rules = for_a_match(rules, values["hands"], values["seats"])
        return values | {
            "starts_at": values["starts_at"].replace(tzinfo=ZoneInfo(values["time_zone"])),
            "stored_rules": rules_file.to_dict(rules),
            "prize_chips": values["prize_chips"] or 0,
        }

    def differences(self) -> list[changes.Change]:
        with translation.override(None):
            before = {} if self.is_new else self._described(self.initial)
            return changes.between(before, self._described(self.cleaned_data))

    def _described(self, values: Any) -> dict[str, changes.Value]:
        game, card = values["game"], values["prize_card"]
        words = {
            "starts_at": f"{values['starts_at']:%Y-%m-%d %H:%M}",
            "game": [PRESET_NAMES[game]] if game in PRESETS else self._games[game][0],
            "prize_chips": str(values["prize_chips"] or 0),
            "prize_card": changes.value_of(LuckCard.Kind(card)) if card else "",
        }
        return {
            str(field.label): words.get(name, changes.value_of(values[name]))
            for name, field in self.fields.items()
            if values["is_tournament"] or name not in self.FOR_A_TOURNAMENT
        }
