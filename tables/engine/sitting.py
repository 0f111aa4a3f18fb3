"""Hand after hand: starting one when the table is ready, and closing its books."""

from . import bankers, play, seating, shuffle
from .commands import Event, HandEnded, PlayAgain, Ready
from .errors import Illegal
from .hand import Entrant, Hand, Phase
from .moves import Cut
from .rules import BankerMode
from .table import Score, Seat, Table
from .values import replace

MOST_MISSED = 3


def can_start(table: Table) -> bool:
    return not (table.running or table.paused or table.closed or table.sitting_is_over)


def expect_coming_hand(table: Table, number: int) -> None:
    if table.running or number != table.next_number:
        raise Illegal("That hand has already started.")


def ready(table: Table, command: Ready) -> Table:
    seat = table.seat_of(command.member)
    expect_coming_hand(table, command.hand)
    if table.sitting_is_over:
        raise Illegal("This sitting is over.")
    if seat.stack < table.rules.least_to_play:
        raise Illegal(
            "You need %(least)s chips to be dealt in. Top up first.",
            least=table.rules.least_to_play,
        )
    if command.commitment is not None and not shuffle.is_hex32(command.commitment):
        raise Illegal("A commitment is 64 lower-case hex digits.")
    if seat.ready:
        return table
    commitment = command.commitment
    return table.with_seat(replace(seat, ready=True, commitment=commitment, missed=0, away=False))


def start_hand(table: Table, fresh_seed: str, events: list[Event]) -> Table:
    """Deal in those who are ready. The others sit the hand out."""
    entrants = tuple(
        Entrant(s.number, s.person.member, s.stack, s.commitment, s.luck)
        for s in table.seats
        if s.ready
    )
    table = replace(
        table,
        hand=play.start(table.next_number, table.rules, table.seed, entrants, table.due_seat),
        seed=fresh_seed,
        next_number=table.next_number + 1,
        seats=tuple(
            replace(s, ready=False, commitment=None, luck=None)
            if s.ready
            else replace(s, missed=s.missed + 1)
            for s in table.seats
        ),
        scores=tuple(replace(s, last_hand=s.this_hand, this_hand=None) for s in table.scores),
    )
    return _stand_up_leavers(table, events)


def end_hand(table: Table, hand: Hand, events: list[Event]) -> Table:
    events.append(HandEnded(hand, table.sitting, table.seats))
    # A new banker mode starts afresh, and the host may have named a new fixed banker.
    inherits = hand.rules.banker is table.rules.banker is not BankerMode.FIXED
    left_out = sum(player.has_cut and not player.secret for player in hand.players)
    table = replace(
        table,
        hand=hand,
        seats=tuple(_after(hand, seat) for seat in table.seats),
        scores=tuple(_scored(hand, score) for score in table.scores),
        due_seat=bankers.due_next(hand) if inherits else table.due_seat,
        played=table.played + (hand.phase is Phase.COMPLETED),
        void_hands=table.void_hands + (hand.phase is Phase.VOID),
        missing_secrets=table.missing_secrets + left_out,
    )
    return _stand_up_leavers(table, events)


def _after(hand: Hand, seat: Seat) -> Seat:
    if hand.seat_of(seat.person.member) is None:
        return seat
    player = hand.player(seat.number)
    # What the stack cannot cover of a quit's price comes out of the wallet.
    stack = max(seat.stack + hand.net(seat.number) - player.fee - player.penalty, 0)
    by_clock = [
        s.by_clock for s in hand.steps if s.seat == seat.number and not isinstance(s.move, Cut)
    ]
    missed = seat.missed + 1 if by_clock and by_clock[-1] else 0
    return replace(
        seat, stack=stack, missed=missed, leaving=seat.leaving or hand.quitter == seat.number
    )


def _scored(hand: Hand, score: Score) -> Score:
    seat = hand.seat_of(score.member)
    if seat is None or hand.phase is Phase.VOID:
        return score
    return replace(score, this_hand=hand.net(seat), total=score.total + hand.net(seat))


def _stand_up_leavers(table: Table, events: list[Event]) -> Table:
    for seat in table.seats:
        if seat.leaving or (seat.missed >= MOST_MISSED and not seat.person.is_bot):
            table = seating.leave(table, seat, events)
    return table


def play_again(table: Table, command: PlayAgain) -> Table:
    table.seat_of(command.member)
    if command.sitting != table.sitting:
        return table
    if not table.sitting_is_over:
        raise Illegal("It is not the time for that.")
    scores = tuple(Score(seat.person.member, seat.person.name) for seat in table.seats)
    return replace(table, sitting=table.sitting + 1, played=0, scores=scores, hand=None)
