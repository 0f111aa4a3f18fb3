"""The stakes that a player has put together for several spots, and not yet bet."""

from tables.engine.hand import play
from tables.engine.hand.moves import Bet, Step
from tables.engine.hand.stakes import allowed
from tables.engine.hand.state import Hand, Phase
from tables.engine.values import replace

from .events import Event, SlipCut
from .state import Seat, Table


def fill(table: Table, hand: Hand, seat: Seat, stakes: tuple[int, ...]) -> Table:
    least = allowed(hand, hand.player(seat.number))[:1]
    play.take(hand, Step(seat.number, Bet(stakes or least)))  # Or it raises.
    return table.with_seat(replace(seat, slip=stakes, missed=0, autoplay=False))


def trimmed(table: Table, events: list[Event]) -> Table:
    """Cut waiting slips down to the spots still open, since a bet may have taken some."""
    hand = table.running
    if hand is None or hand.phase is not Phase.BET:
        return table
    spots = hand.spots_open()
    for seat in table.seats:
        if len(seat.slip) > spots and seat.number in hand.waiting_for():
            events.append(SlipCut(seat.person.member, spots))
            table = table.with_seat(replace(seat, slip=seat.slip[:spots]))
    return table
