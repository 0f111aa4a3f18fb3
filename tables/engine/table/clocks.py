"""When the table next acts by itself."""

from tables.engine.hand.state import CUTS, Hand, Phase
from tables.engine.rules.house import Clocks
from tables.engine.values import replace

from .matches import ARRIVAL_SECONDS
from .state import Seat, Table

CUT_SECONDS = 1.8
"""Just under the 2 s that a missing secret may cost, to leave time for the job to run."""
BOT_SECONDS = 0.7
READING_SECONDS = 60
"""The least that a new sitting waits for those who are reading, or sharing, the final scores."""
_FOR_A_LEAVER = Clocks(call=60, bet=60, arrange=60)


def result_seconds(hand: Hand) -> float:
    """Time for the hands to be turned up one by one, and then for the result to be read."""
    return 4 + len(hand.players) / 2


def turn(table: Table) -> tuple[int, Phase, int | None]:
    """A key for the present turn, which changes exactly when a new clock should start."""
    hand = table.running
    return table.hand_number, table.phase, hand.asked if hand else table.awaits_readers


def seconds_allowed(table: Table) -> float | None:
    hand = table.running
    if hand is None and table.is_match:
        least = result_seconds(table.hand) if table.hand else ARRIVAL_SECONDS
        is_due = table.can_start and len(table.seats) >= 2
        return max((table.rules.clocks or Clocks()).ready, least) if is_due else None
    if hand is None:
        is_due = table.can_start and sum(seat.ready for seat in table.seats) >= 2
        least = READING_SECONDS if table.awaits_readers else 0
        return max(table.rules.clocks.ready, least) if table.rules.clocks and is_due else None
    if hand.phase in CUTS:
        return CUT_SECONDS
    clocks = hand.rules.clocks or _clocks_after_all(table)
    if clocks is None or table.pause_holds_until is not None:
        return None
    return {Phase.BET: clocks.bet, Phase.ARRANGE: clocks.arrange}.get(hand.phase, clocks.call)


def _clocks_after_all(table: Table) -> Clocks | None:
    """The clocks, if any, that a room with none uses so that those waiting to go can go."""
    if table.closed or table.is_last_hand:
        return Clocks()
    return _FOR_A_LEAVER if any(s.leaving and s.is_person for s in table.seats) else None


def automatic_seats(table: Table) -> list[Seat]:
    """The bots, and the seats that the table plays at once, whose move it is."""
    if hand := table.running:
        automatic = [
            seat
            for seat in table.seats
            if seat.person.is_bot
            or (seat.away and (table.closed or seat.dismissed))
            or ((seat.autoplay or seat.dismissed) and hand.phase not in CUTS)
        ]
        return [seat for seat in automatic if seat.number in hand.waiting_for()]
    # Bots wait for a person, or an empty room would play on for ever.
    if table.can_start and any(seat.ready and not seat.person.is_bot for seat in table.seats):
        return [seat for seat in table.seats if seat.person.is_bot and not seat.ready]
    return []


def wound(table: Table, now: float, *, afresh: bool) -> Table:
    """Start, keep or stop each clock, to suit what the table is waiting for."""
    seconds = seconds_allowed(table)
    deadline = bots_at = None
    if seconds is not None:
        deadline = now + seconds if afresh or table.deadline is None else table.deadline
    if automatic_seats(table):
        bots_at = now + BOT_SECONDS if afresh or table.bots_at is None else table.bots_at
    if (deadline, bots_at) == (table.deadline, table.bots_at):
        return table
    return replace(table, deadline=deadline, bots_at=bots_at)
