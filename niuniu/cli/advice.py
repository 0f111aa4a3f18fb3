"""`niuniu advise`: what some seen cards are worth. It needs no data."""

import json
from argparse import Namespace
from collections.abc import Iterator

from niuniu.terminal import BadInput, reason
from niuniu.terminal import gettext as _
from tables.engine.cards.card import Cards
from tables.engine.cards.edge.worth import Worth, worth
from tables.engine.cards.judging import best
from tables.engine.cards.notation import read_seen
from tables.engine.errors import Illegal
from tables.engine.rules.house import Rules

from .cards import class_name, load_rules


def advise(arguments: Namespace) -> None:
    rules = load_rules(arguments.rules)
    try:
        seen = read_seen(" ".join(arguments.cards), rules)
    except Illegal as illegal:
        raise BadInput(reason(illegal)) from None
    value = worth(seen, rules)
    if arguments.json:
        figures = {"edge": round(value.edge, 4), "win": round(value.win, 4), "outs": value.outs}
        print(json.dumps(figures if value.is_exact else figures | {"estimate": True}))
    else:
        print(*_in_words(seen, value, rules), sep="\n")


def _in_words(seen: Cards, value: Worth, rules: Rules) -> Iterator[str]:
    yield " ".join(seen) + (f"  {class_name(best(seen, rules)[0])}" if len(seen) == 5 else "")
    yield _("Edge: %(edge)s for each chip bet. Chance to win: %(win)s.") % {
        "edge": f"{value.edge:+.4f}",
        "win": f"{value.win:.2%}",
    }
    yield _("That is against one unknown hand, with both hands arranged at their best.")
    if not value.is_exact:
        yield _("With three cards, the edge and the chance are estimates.")
    if value.outs:
        outs = _("Outs, of %(count)s cards:") if value.is_exact else _("Outs, of %(count)s pairs:")
        yield outs % {"count": f"{sum(value.outs.values()):,}"}
    for hand_class, count in reversed(value.outs.items()):
        pays = rules.multiplier(hand_class)
        yield f"{count:>5}  {hand_class:<15} ×{pays:<4}{class_name(hand_class)}"
