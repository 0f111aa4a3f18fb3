"""House rules as a form. The engine says what cannot work, and this shows it by the field."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.models import ClassName
from common.edits import EditForm
from common.forms import AmountField, NameField, as_validation_error
from tables.engine.cards.classes import ALL_CLASSES, ALL_SPECIALS, PLAIN
from tables.engine.cards.decks import DECKS
from tables.engine.rules import rules_file
from tables.engine.rules.house import MOST_PLAYERS, MOST_SPOTS, TOP_BID, Clocks, Rules
from tables.engine.rules.limits import problems

from . import rule_words as words
from .bet_steps import read_steps

_CLOCKS = vars(Clocks())
_BIG = 10**12


def _number(**options: Any) -> AmountField:
    return AmountField(min_value=-_BIG, max_value=_BIG, **options)


def _one_of(numbers: Iterable[int], **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(coerce=int, choices=[(n, str(n)) for n in numbers], **options)


def _named(names: Mapping[Any, str], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=lambda: [(key, gettext(name)) for key, name in names.items()], **options
    )


class StepsField(forms.CharField):
    def clean(self, value: Any) -> list[int]:
        with as_validation_error():
            return read_steps(super().clean(value))


class RulesForm(EditForm):
    rules: Rules

    name = NameField(label=_("Room name"), max_length=40, required=False)
    preset = forms.ChoiceField(choices=words.PRESET_NAMES, widget=forms.HiddenInput)
    players = _one_of(range(2, MOST_PLAYERS + 1))
    banker = _named({**words.BANKER_NAMES, words.FREE_BID: words.FREE_BID_NAME})
    cards_seen = _one_of(
        (0, 3, 4, 5), help_text=_("With 3 or 4, the rest are shuffled again after the bets.")
    )
    spots = _one_of(range(1, MOST_SPOTS + 1))
    arranging = _named(words.ARRANGING_NAMES)
    deck = _one_of(DECKS)
    wild_jokers = forms.BooleanField(required=False)
    five_small_sum = _one_of((9, 10))
    five_small_compare = _named(words.COMPARE_NAMES)
    bet_steps = StepsField(required=False, max_length=100)
    least_buy_in = _number()
    most_buy_in = _number()
    fee = _number()
    quit_factor = _number(required=False, help_text=_("Leave empty to use the top multiplier."))
    hands = _number(required=False, help_text=_("Leave empty for no limit."))
    clocks = forms.BooleanField(required=False)
    chips = _named(words.CHIPS_NAMES)
    three_six = _named(words.THREE_SIX_NAMES)
    ties = _named(words.TIES_NAMES)
    top_bid = _one_of(range(1, TOP_BID + 1))
    push = _number(required=False, help_text=_("Leave empty for no pushing."))
    bid_floor = forms.BooleanField(required=False)
    triples = forms.BooleanField(required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for name in _CLOCKS:
            self.fields[f"clocks.{name}"] = _number(required=bool(data.get("clocks")))
        for hand_class in ALL_CLASSES:
            self.fields[f"multipliers.{hand_class}"] = _number(label=ClassName(hand_class).label)
        for hand_class in ALL_SPECIALS:
            places = [("", gettext("Off")), *((n, str(n)) for n in range(1, len(ALL_SPECIALS) + 1))]
            label = gettext("Rank of %(name)s") % {"name": ClassName(hand_class).label}
            self.fields[f"specials.{hand_class}"] = forms.TypedChoiceField(
                label=label, coerce=int, choices=places, required=False
            )
        for name, label in words.LABELS.items():
            if name in self.fields:
                self.fields[name].label = gettext(label)

    @classmethod
    def showing(cls, rules: Rules, name: str) -> "RulesForm":
        settings = rules_file.to_dict(rules)
        data = {key: value for key, value in settings.items() if not isinstance(value, dict | list)}
        data |= {
            "name": name,
            "banker": words.FREE_BID if rules.is_free_bid else rules.banker.value,
            "clocks": rules.clocks is not None,
            "bet_steps": ", ".join(map(str, rules.bet_steps)),
        }
        data |= {f"clocks.{key}": value for key, value in (settings["clocks"] or _CLOCKS).items()}
        data |= {f"multipliers.{key}": value for key, value in settings["multipliers"].items()}
        return cls(data | {f"specials.{key}": place for place, key in enumerate(rules.specials, 1)})

    def plain_fields(self) -> list[forms.BoundField]:
        return [self[f"multipliers.{hand_class}"] for hand_class in PLAIN]

    def special_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [
            (self[f"multipliers.{hand_class}"], self[f"specials.{hand_class}"])
            for hand_class in ALL_SPECIALS
        ]

    def clean(self) -> None:
        if self.errors:
            return
        values = dict(self.cleaned_data)
        places = {c.value: place for c in ALL_SPECIALS if (place := values[f"specials.{c}"])}
        for hand_class, place in places.items():
            if list(places.values()).count(place) > 1:
                self.add_error(
                    f"specials.{hand_class}", _("Two special hands cannot share a rank.")
                )
        settings = {k: v for k, v in values.items() if "." not in k and k != "name"}
        if values["banker"] == words.FREE_BID:
            settings |= {"banker": "bid", "top_bid": 1, "cards_seen": 0}
        settings["specials"] = sorted(places, key=places.__getitem__)
        settings["multipliers"] = {c.value: values[f"multipliers.{c}"] for c in ALL_CLASSES}
        settings["clocks"] = (
            {name: values[f"clocks.{name}"] for name in _CLOCKS} if values["clocks"] else None
        )
        self.rules = rules_file.unchecked(settings).with_second_cut()
        for problem in problems(self.rules):
            self.add_error(problem.setting, gettext(problem.message) % problem.params)
