"""The rules editor's first screen: rows of common choices, each a short way to fill in its form."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.engine.cards.classes import PLAIN
from tables.engine.rules.house import Rules

_PLAYERS = 4, 6, 8, 10
_HANDS = 10, 20, 30
_STEPS = (1, 2), (2, 4), (5, 10), (10, 20, 50, 100)
_FROM_BULL_7 = (1, 2, 2, 3), (2, 2, 3, 4), (2, 3, 4, 5)
_BULL_PAYS_ITS_NUMBER = (1, *range(1, 11))

_WORTH_A_FEE = 10
"""The least bet from which a match fee is left as it is."""


class Choice(NamedTuple):
    label: str
    values: Mapping[str, object]
    """By field. The choice shows as made while the form holds all of these."""
    also: Mapping[str, object] = {}
    """What a tap fills in besides."""


class Row(NamedTuple):
    key: str
    label: str
    field: str
    """Where any other value is typed."""
    choices: list[Choice]


def rows(preset: Rules) -> list[Row]:
    hands = [Choice(str(n), {"hands": n}) for n in _HANDS] + [Choice(_("No end"), {"hands": ""})]
    return [
        Row("players", _("Players"), "players", [Choice(str(n), {"players": n}) for n in _PLAYERS]),
        Row("hands", _("Length"), "hands", hands),
        Row("stakes", _("Bets"), "bet_steps", list(map(_stakes, _STEPS))),
        Row("pays", _("Pay table"), "multipliers.bull_bull", _pay_tables(preset)),
    ]


def _stakes(steps: tuple[int, ...]) -> Choice:
    between = "/" if len(steps) == 2 else "\N{EN DASH}"
    label, values = f"{steps[0]}{between}{steps[-1]}", {"bet_steps": ", ".join(map(str, steps))}
    return Choice(label, values, {"fee": 0} if steps[0] < _WORTH_A_FEE else {})


def _pay_tables(preset: Rules) -> list[Choice]:
    """The pay tables to choose from, with the preset's own in place of the one most like it."""
    own = preset.multipliers[: len(PLAIN)]
    tables = [(1,) * 7 + top for top in _FROM_BULL_7]
    nearest = min(tables, key=lambda table: abs(table[-1] - own[-1]))
    return [
        *(
            _pays(_("Bull-bull ×%(times)s") % {"times": table[-1]}, table)
            for table in (own if each is nearest else each for each in tables)
        ),
        _pays(_("Bull N pays N"), _BULL_PAYS_ITS_NUMBER),
    ]


def _pays(label: str, table: tuple[int, ...]) -> Choice:
    return Choice(label, {f"multipliers.{c}": pays for c, pays in zip(PLAIN, table, strict=True)})
