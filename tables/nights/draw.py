"""Who is ahead of whom, and who sits with whom. docs/nights.md gives the same for checking."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple


class Standing(NamedTuple):
    member: int
    points: int = 0
    score: int = 0


def lot(seed: str, member: int) -> str:
    return hashlib.sha256(f"{seed}:{member}".encode()).hexdigest()


def ranked(standings: Iterable[Standing], seed: str) -> list[Standing]:
    """The standings, best first. Before anyone has points, the lots alone decide."""
    return sorted(standings, key=lambda each: (-each.points, -each.score, lot(seed, each.member)))


def tables(members: Sequence[int], most_seats: int) -> list[list[int]]:
    """Split members into as few tables as will do, within one in size, the larger first."""
    count, waiting = -(-len(members) // most_seats), iter(members)
    size, larger = divmod(len(members), count)
    return [list(islice(waiting, size + (number < larger))) for number in range(count)]
