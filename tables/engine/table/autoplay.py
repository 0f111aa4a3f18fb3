"""Autoplay (托管): a player hands their seat to the table, which does the least that it can."""

from tables.engine.errors import Illegal
from tables.engine.hand import economy
from tables.engine.values import replace

from . import sitting
from .commands import Autoplay
from .events import AutoplayStopped, Event
from .state import Seat, Table


def why_not(table: Table, seat: Seat) -> Illegal | None:
    if seat.dismissed or table.sitting_is_over:
        return Illegal("It is not the time for that.")
    return None if table.hand_with(seat) else economy.why_not_dealt_in(table.rules, seat.stack)


def switch(table: Table, command: Autoplay, events: list[Event]) -> Table:
    seat = table.seat_of(command.member)
    if command.on and (refusal := why_not(table, seat)):
        raise refusal
    if command.on and not table.running:
        seat = sitting.playing_on(seat, events)
    return table.with_seat(replace(seat, autoplay=command.on, missed=0))


def between_hands(table: Table, now: float, events: list[Event]) -> Table:
    """Say Ready once the result has been read, or at once if the others have said it."""
    if table.running or not any(seat.autoplay for seat in table.seats):
        return table
    for seat in table.seats:
        if seat.autoplay and table.sitting_is_over:
            table = table.with_seat(replace(seat, autoplay=False))
        elif seat.autoplay and (seat.has_new_rules or why_not(table, seat)):
            events.append(AutoplayStopped(seat.person.member))
            table = table.with_seat(replace(seat, autoplay=False))
    others = [seat.ready for seat in table.seats if seat.is_person and not seat.autoplay]
    if now >= table.result_until or (others and all(others)):
        for seat in table.to_be_readied():
            table = table.with_seat(replace(seat, ready=True))
    return table
