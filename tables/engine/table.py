"""The state of a table: its seats, its hand and its clocks."""

from dataclasses import dataclass

from .errors import Illegal
from .hand import Hand, Phase
from .moves import Luck
from .rules import Rules
from .values import replace


@dataclass(frozen=True)
class Person:
    member: int
    name: str
    avatar: str
    is_bot: bool = False


@dataclass(frozen=True)
class Seat:
    number: int
    person: Person
    stack: int
    top_ups: int = 0
    ready: bool = False
    commitment: str | None = None
    luck: Luck | None = None
    """A luck card played for the coming hand."""
    leaving: bool = False
    dismissed: bool = False
    """Stood up by someone else during a hand, which the table now plays out for them."""
    away: bool = False
    missed: int = 0
    """Hands in a row that the clocks have played for them."""


@dataclass(frozen=True)
class Score:
    """A line of the scoreboard, from play alone. None is a hand that they were not in."""

    member: int
    name: str
    last_hand: int | None = None
    this_hand: int | None = None
    total: int = 0


@dataclass(frozen=True)
class Table:
    rules: Rules
    """For the next hand. The one under way has its own."""
    seed: str
    """For the next hand."""
    next_number: int = 1
    seats: tuple[Seat, ...] = ()
    hand: Hand | None = None
    """The hand under way, or the last one until another starts."""
    due_seat: int | None = None
    deadline: float | None = None
    bots_at: float | None = None
    """When bots, and the table for dismissed players, make their next move."""
    paused: bool = False
    closed: bool = False
    sitting: int = 1
    played: int = 0
    """Hands completed in this sitting."""
    scores: tuple[Score, ...] = ()
    void_hands: int = 0
    missing_secrets: int = 0

    @property
    def running(self) -> Hand | None:
        return self.hand if self.hand and not self.hand.is_over else None

    @property
    def phase(self) -> Phase:
        return hand.phase if (hand := self.running) else Phase.READY

    @property
    def hand_number(self) -> int:
        """The number that commands must name: the hand under way, or else the coming one."""
        return hand.number if (hand := self.running) else self.next_number

    @property
    def sitting_is_over(self) -> bool:
        return not self.running and self.rules.hands is not None and self.played >= self.rules.hands

    @property
    def due_at(self) -> float | None:
        """When the table next needs a tick."""
        return min((at for at in (self.deadline, self.bots_at) if at is not None), default=None)

    def find(self, member: int | None) -> Seat | None:
        for seat in self.seats:
            if seat.person.member == member:
                return seat
        return None

    def seat_of(self, member: int) -> Seat:
        if seat := self.find(member):
            return seat
        raise Illegal("You are not seated at this table.")

    def hand_with(self, seat: Seat) -> Hand | None:
        """The hand under way, if this seat is in it."""
        hand = self.running
        return hand if hand and hand.seat_of(seat.person.member) is not None else None

    def free_seats(self) -> list[int]:
        taken = {seat.number for seat in self.seats}
        return [number for number in range(self.rules.players) if number not in taken]

    def with_seat(self, seat: Seat) -> "Table":
        return replace(
            self, seats=tuple(seat if s.number == seat.number else s for s in self.seats)
        )
