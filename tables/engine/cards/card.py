"""Cards and their order."""

RANKS = "A23456789TJQK"
SUITS = "DCHS"
SUIT_SIGNS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
TEN = 10


class Card(str):
    """A card, written as its rank and suit (`TH`), or `BJ` or `RJ` for a joker."""

    __slots__ = ()

    @property
    def order(self) -> int:
        """Its place among all 54: by rank and then suit, with the jokers on top."""
        return _ORDER[self]

    @property
    def is_joker(self) -> bool:
        return self in JOKERS

    @property
    def rank(self) -> int:
        """1 for an ace to 13 for a king. Each joker has a rank of its own above those."""
        return _RANK[self]

    @property
    def suit(self) -> str | None:
        return None if self.is_joker else self[1]

    @property
    def points(self) -> int:
        return min(_RANK[self], TEN)

    @property
    def is_face(self) -> bool:
        return _RANK[self] > TEN

    @property
    def corner(self) -> str:
        """The rank as it is printed in the card's corner."""
        return "10" if self[0] == "T" else self[0]


Cards = tuple[Card, ...]

JOKERS: Cards = (Card("BJ"), Card("RJ"))
FULL_DECK: Cards = (*(Card(rank + suit) for rank in RANKS for suit in SUITS), *JOKERS)
_ORDER = {card: place for place, card in enumerate(FULL_DECK)}
_RANK = {card: place // 4 + 1 for card, place in _ORDER.items()} | {JOKERS[1]: 15}


def highest(cards: Cards) -> Card:
    return max(cards, key=_ORDER.__getitem__)
