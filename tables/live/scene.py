"""One version of a table, as everyone sees it. Worked out once, however many are watching."""

from functools import cached_property

from tables.engine import export, views
from tables.engine.rules import MOST_PLAYERS
from tables.engine.table import Table
from tables.engine.views import PublicView
from tables.quick_json import dumps

from .render import Fragment, differing

_IDS = [[f"{part}-{n}" for part in ("who", "stack", "state", "spots")] for n in range(MOST_PLAYERS)]


def seat_fragments(public: PublicView) -> dict[str, Fragment]:
    """A seat is several fragments, because its parts change at different rates."""
    fragments: dict[str, Fragment] = {}
    for seat in public.seats:
        who, stack, state, spots = _IDS[seat.number]
        fragments[who] = "who", seat.person
        fragments[stack] = "stack", seat.stack, seat.topping_up
        fragments[state] = (
            "state",
            seat.status,
            seat.away,
            seat.is_banker,
            seat.bid,
            seat.luck,
            seat.net,
        )
        fragments[spots] = "spots", seat.spots
    for number, (who, *rest) in enumerate(_IDS[: public.size]):
        if who not in fragments:
            fragments[who] = "empty_seat", number, public.closed
            fragments |= dict.fromkeys(rest, ("nothing",))
    return fragments


class Scene:
    def __init__(self, table: Table, previous: "Scene | None" = None) -> None:
        self.table = table
        self.public = public = views.public(table)
        rules = public.rules
        fragments = seat_fragments(public)
        fragments["scores"] = "scores", public.scores, public.sitting
        fragments["info"] = "info", rules.preset, public.played, rules.hands, public.paused
        fragments["fairness"] = "fairness", public.missing_secrets, public.void_hands
        fragments["buy-in-range"] = (
            "buy_in_range",
            table.rules.least_buy_in,
            table.rules.most_buy_in,
        )
        self.fragments = fragments
        self.before = before = previous.fragments if previous else {}
        self.changes = differing(fragments, before)
        """All that a screen needs which shows `before`."""

    @cached_property
    def summary_json(self) -> str:
        public = self.public
        return dumps(
            {
                "hand": public.hand,
                "phase": public.phase,
                "seal": public.seal,
                "deadline": public.deadline,
                "size": public.size,
                "banker_mode": public.rules.banker,
                "cut": public.cut,
            }
        )

    @cached_property
    def receipt_json(self) -> str:
        hand = self.public.finished
        assert hand is not None
        paid = [(p.payer, p.payee) for p in hand.payments if p.paid]
        receipt = export.receipt(hand) | {"deck": hand.rules.deck, "paid": paid}
        return dumps(receipt)
