"""Who is there, and how long the table waits for a host who is not."""

from tables.engine.values import replace

from .clocks import result_seconds
from .commands import SetAway
from .queueing import HOLD_SECONDS
from .state import Table
from .voting import POLL_SECONDS

HOST_SECONDS = 30
PAUSE_SECONDS = 60


def set_away(table: Table, command: SetAway, now: float) -> Table:
    if seat := table.find(command.member):
        table = table.with_seat(replace(seat, away=command.away))
    return await_host(table, now if command.away else None) if command.is_host else table


def await_host(table: Table, since: float | None) -> Table:
    """Start the wait for a host who has been away `since` then, or with None, end it."""
    due_at = None if since is None or table.closed else since + HOST_SECONDS
    return replace(table, host_due_at=due_at, host_is_gone=False)


def call_the_roll(table: Table, now: float) -> Table:
    """Mark every person away and restart every wait, after an outage or a wall-clock step."""
    seats = tuple(replace(seat, away=not seat.person.is_bot) for seat in table.seats)
    poll = table.poll and replace(table.poll, closes_at=now + POLL_SECONDS)
    table = replace(
        table,
        seats=seats,
        poll=poll,
        queue=tuple(
            replace(w, held_until=w.held_until and now + HOLD_SECONDS) for w in table.queue
        ),
        pause_holds_until=table.pause_holds_until and now + PAUSE_SECONDS,
        result_until=min(table.result_until, now + result_seconds(table.hand)) if table.hand else 0,
    )
    return table if table.host_is_gone else await_host(table, now)


def pause(table: Table, on: bool, now: float) -> Table:
    """Pause or resume. A hand's clocks stop once, briefly, so it is no way out of a bad hand."""
    if not on or table.closed:
        return replace(table, paused=False, pause_holds_until=None)
    hand = table.running
    if table.paused or (hand and hand.number == table.paused_in):
        return replace(table, paused=True)
    paused_in = hand.number if hand else table.paused_in
    return replace(table, paused=True, pause_holds_until=now + PAUSE_SECONDS, paused_in=paused_in)


def stop_waiting(table: Table, now: float) -> Table:
    if table.host_due_at is not None and table.host_due_at <= now:
        table = replace(table, host_due_at=None, host_is_gone=True)
    if table.pause_holds_until is not None and table.pause_holds_until <= now:
        table = replace(table, pause_holds_until=None)
    return table
