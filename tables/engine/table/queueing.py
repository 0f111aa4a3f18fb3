"""The queue for a seat at a full table."""

from tables.engine.errors import Illegal
from tables.engine.values import replace

from . import seat_changes
from .commands import Queue
from .events import Event, SeatHeld
from .state import Table, Waiting

HOLD_SECONDS = 45
MOST_WAITING = 20


def place_of(table: Table, member: int) -> int | None:
    """From 1."""
    return next((n for n, each in enumerate(table.queue, 1) if each.member == member), None)


def why_not(table: Table, member: int) -> Illegal | None:
    if table.closed or table.find(member) or not seat_changes.why_no_seat(table, member):
        return Illegal("It is not the time for that.")
    return Illegal("The queue is full.") if len(table.queue) >= MOST_WAITING else None


def switch(table: Table, command: Queue) -> Table:
    member = command.member
    if not command.on:
        return replace(table, queue=tuple(each for each in table.queue if each.member != member))
    if place_of(table, member):
        return table
    if refusal := why_not(table, member):
        raise refusal
    return replace(table, queue=(*table.queue, Waiting(member)))


def moved_on(table: Table, now: float, events: list[Event]) -> Table:
    """Hold each free seat for the next in line, and pass over whoever has let theirs wait."""
    if not table.queue:
        return table
    queue: list[Waiting] = []
    for each in table.queue:
        if table.closed or table.find(each.member):
            continue
        if each.held_until is not None and each.held_until <= now:
            events.append(SeatHeld(each.member, is_held=False))
        elif each.held_until is None and len(queue) < len(table.free_seats()):
            events.append(SeatHeld(each.member, is_held=True))
            queue.append(Waiting(each.member, now + HOLD_SECONDS))
        else:
            queue.append(each)
    return replace(table, queue=tuple(queue))
