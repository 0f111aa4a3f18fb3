"""The queue for a seat at a full table."""

from tables.engine.errors import Illegal
from tables.engine.values import replace

from . import seat_changes
from .commands import Queue
from .events import Event, LeftQueue, SeatHeld, Why
from .state import Seat, Table, Waiting

HOLD_SECONDS = 45
MOST_WAITING = 20


def place_of(table: Table, member: int) -> int | None:
    """A member's place in the queue, counted from 1, or None if they are not in it."""
    return next((n for n, each in enumerate(table.queue, 1) if each.member == member), None)


def why_not(table: Table, member: int) -> Illegal | None:
    if table.closed or table.find(member) or not seat_changes.why_no_seat(table, member):
        return Illegal("It is not the time for that.")
    return Illegal("The queue is full.") if len(table.queue) >= MOST_WAITING else None


def displaces_a_bot(table: Table, member: int) -> bool:
    """Whether a bot's seat is theirs when the hand ends, or would be if they queued."""
    place = place_of(table, member) or len(table.queue) + 1
    return place <= len(table.free_seats()) + sum(seat.person.is_bot for seat in table.seats)


def switch(table: Table, command: Queue, events: list[Event]) -> Table:
    member = command.member
    if not command.on:
        if place_of(table, member):
            events.append(LeftQueue(member))
        return replace(table, queue=tuple(each for each in table.queue if each.member != member))
    if place_of(table, member):
        return table
    if refusal := why_not(table, member):
        raise refusal
    return replace(table, queue=(*table.queue, Waiting(member, person=command.person)))


def moved_on(table: Table, now: float, events: list[Event]) -> Table:
    """Hold each free seat for the next in line, and pass over whoever has let theirs wait."""
    if not table.queue:
        return table
    queue: list[Waiting] = []
    for each in table.queue:
        if table.closed or table.find(each.member):
            events.append(LeftQueue(each.member))
            continue
        if each.held_until is not None and each.held_until <= now:
            events.append(SeatHeld(each.member, is_held=False))
            continue
        if len(queue) >= len(table.free_seats()) and (bot := _bot_to_give_way(table)):
            table = seat_changes.leave(table, bot, events, Why.GAVE_WAY)
        if each.held_until is None and len(queue) < len(table.free_seats()):
            events.append(SeatHeld(each.member, is_held=True))
            queue.append(replace(each, held_until=now + HOLD_SECONDS))
        else:
            queue.append(each)
    return replace(table, queue=tuple(queue))


def _bot_to_give_way(table: Table) -> Seat | None:
    """The bot to give up its seat: one in no hand, and the one whose bank it is only last."""
    bots = (seat for seat in table.seats if seat.person.is_bot and not table.hand_with(seat))
    return max(bots, key=lambda seat: (seat.number != table.due_seat, seat.number), default=None)
