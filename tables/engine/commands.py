"""What players, hosts, bots and clocks ask of a table, and what it reports back."""

from dataclasses import dataclass

from .hand import Hand
from .moves import Luck, Move
from .rules import Rules
from .table import Person, Seat


@dataclass(frozen=True)
class Sit:
    person: Person
    amount: int
    seat: int | None = None


@dataclass(frozen=True)
class TopUp:
    member: int
    amount: int
    top_ups: int
    """How many the seat has had, so that a repeat of this one is refused."""


@dataclass(frozen=True)
class Leave:
    """Stand up now, or after the hand if in one. `leaving=False` takes that back."""

    member: int
    leaving: bool = True


@dataclass(frozen=True)
class Dismiss:
    member: int


@dataclass(frozen=True)
class SetAway:
    member: int
    away: bool


@dataclass(frozen=True)
class Rename:
    person: Person
    formerly: int | None = None
    """Another member who has turned out to be this person. Their scores are added up."""


@dataclass(frozen=True)
class Ready:
    member: int
    hand: int
    commitment: str | None = None


@dataclass(frozen=True)
class Play:
    member: int
    hand: int
    move: Move


@dataclass(frozen=True)
class UseLuck:
    member: int
    hand: int
    luck: Luck


@dataclass(frozen=True)
class ForceQuit:
    member: int
    hand: int
    price: int
    """The price that the player was shown. They are never charged more."""
    wallet: int


@dataclass(frozen=True)
class PlayAgain:
    member: int
    sitting: int


@dataclass(frozen=True)
class ChangeRules:
    rules: Rules


@dataclass(frozen=True)
class NameBanker:
    member: int


@dataclass(frozen=True)
class Pause:
    paused: bool


@dataclass(frozen=True)
class Close:
    pass


@dataclass(frozen=True)
class Tick:
    """Do whatever is due. Early or repeated, it does nothing."""


@dataclass(frozen=True)
class FreshClock:
    pass


Command = (
    Sit | TopUp | Leave | Dismiss | SetAway | Rename | Ready | Play | UseLuck | ForceQuit
    | PlayAgain | ChangeRules | NameBanker | Pause | Close | Tick | FreshClock
)  # fmt: skip


@dataclass(frozen=True)
class SatDown:
    seat: Seat


@dataclass(frozen=True)
class ToppedUp:
    seat: Seat
    amount: int


@dataclass(frozen=True)
class StoodUp:
    seat: Seat


@dataclass(frozen=True)
class HandEnded:
    hand: Hand
    sitting: int
    seats: tuple[Seat, ...]
    """As they were before the hand was paid."""


Event = SatDown | ToppedUp | StoodUp | HandEnded
