"""The verifiable shuffle. Seeds and secrets are 32 bytes, in hex. See docs/fair-deal.md."""

import hashlib
import hmac
import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from .card import Cards
from .decks import DECKS

DECK_LABEL = b"niuniu-deck-v1"
SECOND_CUT_LABEL = b"niuniu-second-cut-v1"
BANKER_LABEL = b"niuniu-banker-v1"
BID_LABEL = b"niuniu-bid-v1"


def is_hex32(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{64}", text) is not None


def digest(secret: str) -> str:
    """The seal of a seed, or the commitment to a secret."""
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def honours(secret: str | None, commitment: str | None) -> bool:
    """Whether a secret matches its commitment. One that is left out breaks no commitment."""
    return secret is None or (is_hex32(secret) and digest(secret) == commitment)


def _words(seed: str, message: bytes) -> Iterator[int]:
    key = hmac.digest(bytes.fromhex(seed), message, "sha256")
    for counter in count():
        yield from struct.unpack(">8I", hmac.digest(key, counter.to_bytes(8, "big"), "sha256"))


def _below(words: Iterator[int], bound: int) -> int:
    limit = 2**32 - 2**32 % bound
    while (word := next(words)) >= limit:
        pass
    return word % bound


def shuffled(size: int, seed: str, secrets: Iterable[str]) -> Cards:
    return _shuffle(DECKS[size], seed, DECK_LABEL, secrets)


def reshuffled(undealt: Cards, seed: str, second_secrets: Iterable[str]) -> Cards:
    return _shuffle(undealt, seed, SECOND_CUT_LABEL, second_secrets)


def _shuffle(cards: Cards, seed: str, label: bytes, secrets: Iterable[str]) -> Cards:
    words = _words(seed, label + bytes.fromhex("".join(secrets)))
    deck = list(cards)
    for i in range(len(deck) - 1, 0, -1):
        j = _below(words, i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    return tuple(deck)


def draw(seed: str, label: bytes, seats: Sequence[int]) -> int:
    """One of the seats, at random."""
    return seats[_below(_words(seed, label), len(seats))]
