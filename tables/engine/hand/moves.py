"""What a player can do within a hand. Each move belongs to one phase."""

from enum import StrEnum

from msgspec import Struct

from tables.engine.cards.card import Cards


class Luck(StrEnum):
    DOUBLE = "double"
    SHIELD = "shield"
    FREE = "free"


class _Move(Struct, frozen=True):
    @property
    def type(self) -> str:
        """Its tag, under which it is stored and exported."""
        return str(self.__struct_config__.tag)


class Call(_Move, frozen=True, tag="call"):
    wants: bool


class Bid(_Move, frozen=True, tag="bid"):
    amount: int


class Bet(_Move, frozen=True, tag="bet"):
    stakes: tuple[int, ...]


class Cut(_Move, frozen=True, tag="cut"):
    """Reveal the secret committed to with Ready. None leaves it out."""

    secret: str | None
    second_commitment: str | None = None
    """To another secret, for the second cut. A client that sends none is not asked for one."""


class SecondCut(_Move, frozen=True, tag="second_cut"):
    """Reveal the secret committed to with the first cut. None leaves it out."""

    secret: str | None


class Show(_Move, frozen=True, tag="show"):
    """Show a spot with three cards picked, or with none to declare no bull."""

    picked: Cards
    spot: int = 0


class PlayLuck(_Move, frozen=True, tag="luck"):
    luck: Luck


class Quit(_Move, frozen=True, tag="quit"):
    funds: int
    """How much of the price the stack and the wallet cover."""


Move = Call | Bid | Bet | Cut | SecondCut | Show | PlayLuck | Quit


class Step(Struct, frozen=True):
    """A move as the hand's record keeps it."""

    seat: int
    move: Move
    by_clock: bool = False
    by_autoplay: bool = False
