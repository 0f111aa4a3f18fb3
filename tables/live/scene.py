"""One version of a table, as everyone sees it. Worked out once, however many are watching."""

from functools import cached_property

from accounts.bot_names import shown
from tables.engine import export, views
from tables.engine.codec import dumps
from tables.engine.rules.house import MOST_PLAYERS
from tables.engine.table.state import Table
from tables.engine.views import PublicView

from .render import Fragment, differing
from .viewer import RoomInfo

_IDS = [[f"{part}-{n}" for part in ("who", "stack", "state", "spots")] for n in range(MOST_PLAYERS)]


def seat_fragments(public: PublicView, host: int | None = None) -> dict[str, Fragment]:
    """A seat is several fragments, because its parts change at different rates."""
    fragments: dict[str, Fragment] = {}
    for seat in (*public.seats, *public.departed):
        who, stack, state, spots = _IDS[seat.number]
        fragments[who] = "who", seat.person, seat.person.member == host, seat.is_going
        fragments[stack] = "stack", seat.stack, seat.topping_up
        fragments[state] = (
            "state",
            seat.status,
            seat.away,
            seat.is_banker,
            seat.bid,
            seat.luck,
            seat.net,
            seat.autoplay,
            seat.may_push,
        )
        fragments[spots] = "spots", seat.spots
    for number, (who, *rest) in enumerate(_IDS[: public.size]):
        if who not in fragments:
            fragments[who] = "empty_seat", number, public.closed
            fragments |= dict.fromkeys(rest, ("nothing",))
    return fragments


def _states(table: Table, is_locked: bool, is_veiled: bool) -> tuple[str, ...]:
    """What the middle of the felt says of the room."""
    states = {
        "closed": table.closed and not table.running,
        "closing": table.closed and table.running,
        "over": table.sitting_is_over and not table.closed,
        "last_hand": table.is_last_hand and table.running and not table.closed,
        "paused": table.paused and (table.pause_holds_until or not table.running),
        "pausing": table.paused and table.running and not table.pause_holds_until,
        "voting": table.poll,
        "locked": is_locked and not table.closed,
        "veiled": is_veiled,
    }
    return tuple(name for name, holds in states.items() if holds)


class Scene:
    def __init__(
        self,
        table: Table,
        previous: "Scene | None",
        room: RoomInfo,
        *,
        is_veiled: bool = False,
    ) -> None:
        self.table = table
        self.public = public = views.public(table)
        self._is_locked = is_locked = room.locked
        fragments = seat_fragments(public, room.host)
        states = _states(table, is_locked, is_veiled)
        rules, number = public.rules, max(public.played + bool(table.running), 1)
        fragments["info"] = (
            "info",
            rules.preset,
            room.code,
            rules.bet_steps,
            number,
            public.length,
            states,
        )
        was_scored = (table.hand or table).rules.is_scored
        fragments["final-scores"] = "final_scores", public.final, public.final_sitting, was_scored
        fragments["fairness"] = "fairness", public.missing_secrets, public.void_hands
        fragments["buy-in-range"] = (
            "buy_in_range",
            table.rules.least_buy_in,
            table.rules.most_buy_in,
        )
        fragments["title"] = "title", room.name, room.host_name
        self.fragments = fragments
        self.before = before = previous.fragments if previous else {}
        self.changes = differing(fragments, before)
        """All that a screen needs which shows `before`."""

    @cached_property
    def names(self) -> dict[int, object]:
        """Of everyone whom the last hand may name, by member."""
        scores = *self.public.final, *self.public.scores
        return {score.member: shown(score.name, score.is_bot) for score in scores}

    @cached_property
    def summary_json(self) -> str:
        public = self.public
        summary = {
            "hand": public.hand,
            "phase": public.phase,
            "seal": public.seal,
            "deadline": public.deadline,
            "size": public.size,
            "banker_mode": public.rules.banker,
            "cut": public.cut,
        }
        # Most updates have none of these.
        rare = {
            "closed": public.closed,
            "cuts_twice": public.cut and public.rules.second_cut,
            "second_cut": public.second_cut,
            "scored": self.table.rules.is_scored,
            "locked": self._is_locked,
            "result_until": public.finished and public.result_until,
        }
        return dumps(summary | {key: value for key, value in rare.items() if value})

    @cached_property
    def receipt_json(self) -> str:
        hand = self.public.finished
        assert hand is not None
        paid = [(p.payer, p.payee) for p in hand.payments if p.paid]
        receipt = export.receipt(hand) | {"deck": hand.rules.deck, "paid": paid}
        return dumps(receipt)
