"""The decks: which cards each has, in what order before the shuffle, and for how many hands."""

from .card import FULL_DECK, Cards

DECKS: dict[int, Cards] = {
    40: tuple(card for card in FULL_DECK if not card.is_face),
    52: tuple(card for card in FULL_DECK if not card.is_joker),
    54: FULL_DECK,
}


def hands_in(deck: int) -> int:
    return len(DECKS[deck]) // 5


def has_jokers(deck: int) -> bool:
    return DECKS[deck][-1].is_joker


def has_faces(deck: int) -> bool:
    return DECKS[deck][-1].is_face
