"""What a player can do within a hand. Each move belongs to one phase."""

from dataclasses import dataclass
from enum import StrEnum

from tables.engine.cards.card import Cards


class Luck(StrEnum):
    DOUBLE = "double"
    SHIELD = "shield"
    FREE = "free"


@dataclass(frozen=True)
class Call:
    wants: bool
    type: str = "call"


@dataclass(frozen=True)
class Bid:
    amount: int
    type: str = "bid"


@dataclass(frozen=True)
class Bet:
    stakes: tuple[int, ...]
    type: str = "bet"


@dataclass(frozen=True)
class Cut:
    """Reveal the secret committed to with Ready. None leaves it out."""

    secret: str | None
    type: str = "cut"
    second_commitment: str | None = None
    """To another secret, for the second cut. A client that sends none is not asked for one."""


@dataclass(frozen=True)
class SecondCut:
    """Reveal the secret committed to with the first cut. None leaves it out."""

    secret: str | None
    type: str = "second_cut"


@dataclass(frozen=True)
class Show:
    """Show a spot with three cards picked, or with none to declare no bull."""

    picked: Cards
    spot: int = 0
    type: str = "show"


@dataclass(frozen=True)
class PlayLuck:
    luck: Luck
    type: str = "luck"


@dataclass(frozen=True)
class Quit:
    funds: int
    """How much of the price the stack and the wallet cover."""
    type: str = "quit"


Move = Call | Bid | Bet | Cut | SecondCut | Show | PlayLuck | Quit


@dataclass(frozen=True)
class Step:
    """A move as the hand's record keeps it."""

    seat: int
    move: Move
    by_clock: bool = False
    by_autoplay: bool = False
