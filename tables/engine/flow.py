"""The engine's one door: (table, command, now) → (table, events)."""

from collections.abc import Callable

from . import bots, clocks, play, seating, sitting, views
from . import commands as c
from .errors import Illegal
from .hand import Hand
from .moves import Move, PlayLuck, Quit, Step
from .rules import BankerMode, Rules
from .table import Seat, Table
from .values import replace


def apply(
    table: Table, command: c.Command, now: float, new_seed: Callable[[], str]
) -> tuple[Table, list[c.Event]]:
    """Carry out a command, or raise Illegal. `new_seed` is called if a hand starts."""
    events: list[c.Event] = []
    if isinstance(command, c.Tick):
        after = _tick(table, now, new_seed, events)
    else:
        after = _obey(table, command, events)
    seats = after.seats
    if len(seats) >= 2 and all(seat.ready for seat in seats) and sitting.can_start(after):
        after = sitting.start_hand(after, new_seed(), events)
    afresh = isinstance(command, c.FreshClock) or clocks.turn(after) != clocks.turn(table)
    return clocks.wound(after, now, afresh=afresh), events


def _obey(table: Table, command: c.Command, events: list[c.Event]) -> Table:
    match command:
        case c.Play(member, number, move):
            return _step(table, *_in_hand(table, member, number), move, events)
        case c.Ready():
            return sitting.ready(table, command)
        case c.Sit():
            return seating.sit(table, command, events)
        case c.TopUp():
            return seating.top_up(table, command, events)
        case c.Leave(member, leaving):
            seat = table.seat_of(member)
            if leaving:
                return seating.leave(table, seat, events)
            return table.with_seat(replace(seat, leaving=seat.dismissed or table.closed))
        case c.Dismiss(member) if found := table.find(member):
            return seating.leave(table, replace(found, dismissed=True), events)
        case c.SetAway(member, away) if found := table.find(member):
            return table.with_seat(replace(found, away=away))
        case c.Rename():
            return seating.rename(table, command)
        case c.UseLuck():
            return _use_luck(table, command, events)
        case c.ForceQuit():
            return _force_quit(table, command, events)
        case c.PlayAgain():
            return sitting.play_again(table, command)
        case c.ChangeRules(rules):
            return _change_rules(table, rules)
        case c.NameBanker(member):
            if table.rules.banker is not BankerMode.FIXED or not (found := table.find(member)):
                raise Illegal("Only a seated player can be named, in a room with a fixed banker.")
            return replace(table, due_seat=found.number)
        case c.Pause(paused):
            return replace(table, paused=paused and not table.closed)
        case c.Close():
            for seat in table.seats:
                table = seating.leave(table, seat, events)
            return replace(table, closed=True, paused=False)
    return table


def _in_hand(table: Table, member: int, number: int) -> tuple[Hand, Seat]:
    seat, hand = table.seat_of(member), table.running
    if hand is None or hand.number != number:
        raise Illegal("That hand is not being played.")
    if not table.hand_with(seat) or seat.dismissed:
        raise Illegal("You are not in this hand.")
    return hand, seat


def _step(
    table: Table,
    hand: Hand,
    seat: Seat,
    move: Move,
    events: list[c.Event],
    *,
    by_clock: bool = False,
) -> Table:
    hand = play.take(hand, Step(seat.number, move, by_clock))
    return sitting.end_hand(table, hand, events) if hand.is_over else replace(table, hand=hand)


def _use_luck(table: Table, command: c.UseLuck, events: list[c.Event]) -> Table:
    if table.running:
        hand, seat = _in_hand(table, command.member, command.hand)
        return _step(table, hand, seat, PlayLuck(command.luck), events)
    seat = table.seat_of(command.member)
    sitting.expect_coming_hand(table, command.hand)
    if seat.luck:
        raise Illegal("You can play one luck card a hand.")
    return table.with_seat(replace(seat, luck=command.luck))


def _force_quit(table: Table, command: c.ForceQuit, events: list[c.Event]) -> Table:
    hand, seat = _in_hand(table, command.member, command.hand)
    price = sum(hand.quit_price(seat.number))
    if price > command.price:
        raise Illegal("A forced quit now costs %(price)s. You have not been charged.", price=price)
    return _step(table, hand, seat, Quit(min(seat.stack + command.wallet, price)), events)


def _change_rules(table: Table, rules: Rules) -> Table:
    if rules == table.rules:
        return table
    for seat in table.seats:
        if seat.number >= rules.players:
            raise Illegal(
                "Seat %(seat)s is taken, so the table cannot be made that small yet.",
                seat=seat.number + 1,
            )
    return replace(
        table,
        rules=rules,
        # Ready was said to the old rules.
        seats=tuple(replace(seat, ready=False, commitment=None) for seat in table.seats),
        due_seat=table.due_seat if rules.banker is table.rules.banker else None,
    )


def _tick(table: Table, now: float, new_seed: Callable[[], str], events: list[c.Event]) -> Table:
    turn = clocks.turn(table)
    if table.bots_at is not None and table.bots_at <= now:
        for seat in clocks.automatic_seats(table):
            if seat.dismissed:
                table = _play_for(table, seat, events)
            else:
                table = _obey_bot(table, seat, events)
        table = replace(table, bots_at=None)
    if table.deadline is None or table.deadline > now or clocks.turn(table) != turn:
        return table
    if hand := table.running:
        for seat in [seat for seat in table.seats if seat.number in hand.waiting_for()]:
            table = _play_for(table, seat, events)
        return table
    return sitting.start_hand(table, new_seed(), events)


def _obey_bot(table: Table, seat: Seat, events: list[c.Event]) -> Table:
    member = seat.person.member
    for command in bots.decide(views.public(table), views.own(table, member), member):
        table = _obey(table, command, events)
    return table


def _play_for(table: Table, seat: Seat, events: list[c.Event]) -> Table:
    """Make the default moves that this phase needs from a seat."""
    phase = table.phase
    while (hand := table.running) and hand.phase is phase and seat.number in hand.waiting_for():
        move = play.default_move(hand, seat.number)
        table = _step(table, hand, seat, move, events, by_clock=True)
    return table
