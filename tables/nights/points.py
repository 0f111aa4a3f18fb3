"""What a place at a table is worth."""

from collections.abc import Sequence

from tables.engine.table.state import Table

from .draw import Standing

FIRST, LAST = 10, 1


def for_score(score: int, scores: Sequence[int]) -> int:
    """The points for a score's place at its table.

    Places are spread evenly from first to last, and a half rounds up. A tie is half a win.
    """
    others = len(scores) - 1
    if not others:
        return FIRST
    halves = sum(2 if each < score else each == score for each in scores) - 1
    return LAST + ((FIRST - LAST) * halves + others) // (2 * others)


def by_place(size: int) -> list[int]:
    return [for_score(score, range(size)) for score in reversed(range(size))]


def earned(table: Table) -> list[Standing]:
    """What each player would earn if the round ended now: nothing, before a hand is finished."""
    totals = [score.total for score in table.scores]
    return [
        Standing(score.member, for_score(score.total, totals) if table.played else 0, score.total)
        for score in table.scores
    ]
