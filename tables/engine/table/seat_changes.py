"""Sitting down, topping up and standing up."""

from tables.engine.errors import Illegal
from tables.engine.hand import economy
from tables.engine.rules.house import Rules
from tables.engine.values import replace

from .commands import Rename, Sit, TopUp
from .events import Event, SatDown, StackReturned, StoodUp, ToppedUp, Why
from .state import Score, Seat, Table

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


def why_no_seat(table: Table, member: int | None = None) -> Illegal | None:
    if table.closed:
        return Illegal("This room is closed.")
    free, waiting = table.size - len(table.seats), [each.member for each in table.queue]
    if free <= 0:
        return Illegal("The table is full.")
    ahead = waiting.index(member) if member in waiting else len(waiting)
    return Illegal("The free seat is being held for the queue.") if ahead >= free else None


def sit(table: Table, command: Sit, events: list[Event]) -> Table:
    person, still_shown = command.person, {seat.number for seat in table.departed}
    free = sorted(table.free_seats(), key=lambda number: number in still_shown)
    if table.find(person.member):
        raise Illegal("You are already seated.")
    if refusal := why_no_seat(table, person.member):
        raise refusal
    if command.seat is not None and command.seat not in free:
        raise Illegal("That seat is taken. Choose another.")
    if table.rules.is_scored:
        stack = table.score_of(person.member)
    else:
        _check_amount(table.rules, 0, stack := command.amount)
    seat = Seat(free[0] if command.seat is None else command.seat, person, stack)
    events.append(SatDown(seat))
    table = replace(
        table,
        seats=tuple(sorted((*table.seats, seat), key=lambda s: s.number)),
        departed=tuple(
            s
            for s in table.departed
            if s.number != seat.number and s.person.member != person.member
        ),
        may_return=tuple(member for member in table.may_return if member != person.member),
    )
    if table.sitting_is_over or any(score.member == person.member for score in table.scores):
        return table
    scores = [*table.scores, Score.of(person)]
    # Where the score is all that someone has, it must be there if they come back.
    spare = [s for s in scores if not (table.find(s.member) or (table.rules.is_scored and s.total))]
    if len(scores) > MOST_SCORES and spare and not table.real_cards:
        scores.remove(spare[0])
    return replace(table, scores=tuple(scores))


def top_up(table: Table, command: TopUp, events: list[Event]) -> Table:
    seat = table.seat_of(command.member)
    if refusal := economy.why_no_chips(table.rules):
        raise refusal
    if command.top_ups != seat.top_ups:
        raise Illegal("That top-up has already been made.")
    _check_amount(table.rules, seat.stack, command.amount)
    seat = replace(seat, stack=seat.stack + command.amount, top_ups=seat.top_ups + 1, missed=0)
    events.append(ToppedUp(seat, command.amount))
    return table.with_seat(seat)


def may_stay(table: Table, seat: Seat) -> bool:
    """Whether it is their own choice to be here for the next hand."""
    return not (table.closed or seat.dismissed)


def leave(table: Table, seat: Seat, events: list[Event], why: Why = Why.ASKED) -> Table:
    """Stand up now, or as soon as the hand that the seat is in has ended."""
    if table.hand_with(seat):
        return table.with_seat(replace(seat, leaving=True))
    why = Why.CLOSED if table.closed else Why.DISMISSED if seat.dismissed else why
    events.append(StoodUp(seat, why))
    member = seat.person.member
    if table.hand and table.hand.seat_of(member) == seat.number:
        table = replace(table, departed=(*table.departed, seat))
    if why in (Why.CLOCKS, Why.IDLE):
        table = replace(table, may_return=(*table.may_return, member)[-MOST_SCORES:])
    return replace(table, seats=tuple(s for s in table.seats if s.number != seat.number))


def change_chips(table: Table, events: list[Event]) -> Table:
    """Go over from wallets to a score, or back. Everyone keeps their seat, with nothing in it."""
    has_begun = table.running or table.played or any(score.total for score in table.scores)
    if has_begun and not table.sitting_is_over:
        raise Illegal("Chips or score can be changed only between sittings. End this one first.")
    if not table.rules.is_scored:
        events += map(StackReturned, table.seats)
    return replace(table, seats=tuple(replace(seat, stack=0, luck=None) for seat in table.seats))


def rename(table: Table, command: Rename) -> Table:
    person, formerly = command.person, command.formerly
    ids = person.member, formerly
    if seat := table.find(person.member):
        joined = table.score_of(formerly) if formerly and table.rules.is_scored else 0
        table = table.with_seat(replace(seat, person=person, stack=seat.stack + joined))
    return replace(
        table,
        departed=tuple(
            replace(s, person=replace(person, member=s.person.member))
            if s.person.member in ids
            else s
            for s in table.departed
        ),
        may_return=tuple(person.member if each in ids else each for each in table.may_return),
        queue=tuple(
            replace(each, person=person) if each.member == person.member else each
            for each in table.queue
        ),
        scores=_renamed(table.scores, command),
        final=_renamed(table.final, command),
    )


def _renamed(scores: tuple[Score, ...], command: Rename) -> tuple[Score, ...]:
    person = command.person
    own = [score for score in scores if score.member in (person.member, command.formerly)]
    if not own:
        return scores
    kept = next((score for score in own if score.member == person.member), own[0])
    joined = replace(
        kept,
        member=person.member,
        name=person.name,
        avatar=person.avatar,
        last_hand=_added([s.last_hand for s in own]),
        this_hand=_added([s.this_hand for s in own]),
        total=sum(s.total for s in own),
        great_hands=sum(s.great_hands for s in own),
    )
    return tuple(joined if s is kept else s for s in scores if s is kept or s not in own)


def _added(results: list[int | None]) -> int | None:
    played = [result for result in results if result is not None]
    return sum(played) if played else None
