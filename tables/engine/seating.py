"""Sitting down, topping up and standing up."""

from .commands import Event, Rename, SatDown, Sit, StoodUp, ToppedUp, TopUp
from .errors import Illegal
from .rules import Rules
from .table import Score, Seat, Table
from .values import replace

MOST_SCORES = 24


def buy_in_range(rules: Rules, stack: int) -> tuple[int, int]:
    """The least and most that can be added, for the stack to end within the room's range."""
    return max(rules.least_buy_in - stack, 1), rules.most_buy_in - stack


def _check_amount(rules: Rules, stack: int, amount: int) -> None:
    least, most = buy_in_range(rules, stack)
    if most < least:
        raise Illegal("Your stack is already at this room's most.")
    if not least <= amount <= most:
        raise Illegal("Bring from %(least)s to %(most)s chips.", least=least, most=most)


def sit(table: Table, command: Sit, events: list[Event]) -> Table:
    person, free = command.person, table.free_seats()
    if table.closed:
        raise Illegal("This room is closed.")
    if table.find(person.member):
        raise Illegal("You are already seated.")
    if not free:
        raise Illegal("The table is full.")
    if command.seat is not None and command.seat not in free:
        raise Illegal("That seat is taken. Choose another.")
    _check_amount(table.rules, 0, command.amount)
    seat = Seat(free[0] if command.seat is None else command.seat, person, command.amount)
    events.append(SatDown(seat))
    table = replace(table, seats=tuple(sorted((*table.seats, seat), key=lambda s: s.number)))
    if any(score.member == person.member for score in table.scores):
        return table
    scores = [*table.scores, Score(person.member, person.name)]
    if len(scores) > MOST_SCORES:
        scores.remove(next(score for score in scores if not table.find(score.member)))
    return replace(table, scores=tuple(scores))


def top_up(table: Table, command: TopUp, events: list[Event]) -> Table:
    seat = table.seat_of(command.member)
    if command.top_ups != seat.top_ups:
        raise Illegal("That top-up has already been made.")
    _check_amount(table.rules, seat.stack, command.amount)
    seat = replace(seat, stack=seat.stack + command.amount, top_ups=seat.top_ups + 1, missed=0)
    events.append(ToppedUp(seat, command.amount))
    return table.with_seat(seat)


def leave(table: Table, seat: Seat, events: list[Event]) -> Table:
    """Stand up now, or as soon as the hand that the seat is in has ended."""
    if table.hand_with(seat):
        return table.with_seat(replace(seat, leaving=True))
    events.append(StoodUp(seat))
    return replace(table, seats=tuple(s for s in table.seats if s.number != seat.number))


def rename(table: Table, command: Rename) -> Table:
    person = command.person
    if seat := table.find(person.member):
        table = table.with_seat(replace(seat, person=person))
    own = [s for s in table.scores if s.member in (person.member, command.formerly)]
    if not own:
        return table
    latest = next((score for score in own if score.member == person.member), own[0])
    joined = replace(
        latest, member=person.member, name=person.name, total=sum(s.total for s in own)
    )
    scores = (joined if s is latest else s for s in table.scores if s is latest or s not in own)
    return replace(table, scores=tuple(scores))
