"""Adding something up over every hand that avoids a few cards, without going through the hands.

Cards that the rules cannot tell apart are of one *kind*. A *pattern* says how many cards there are
of each kind, as one integer with three bits to a kind, so two patterns are joined by adding them.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement

Kinds = tuple[int, ...]


def pattern(kinds: Iterable[int]) -> int:
    return sum(8**kind for kind in kinds)


def draws(supply: Mapping[int, int], size: int) -> Iterator[Kinds]:
    """Each way to take that many cards, by kind, from so many of each kind."""
    for kinds in combinations_with_replacement(supply, size):
        if all(kinds.count(kind) <= supply[kind] for kind in kinds):
            yield kinds


class Tally:
    """The sum of `weight` over the five-card hands of some cards. `weight` is given a pattern."""

    def __init__(self, supply: Mapping[int, int], weight: Callable[[int], int]) -> None:
        self._weight = weight
        self._holding: dict[int, int] = {}
        for size in 4, 3, 2, 1, 0:
            for kinds in draws(supply, size):
                held = pattern(kinds)
                one_more = sum(
                    left * self._with(held + 8**kind)
                    for kind, count in supply.items()
                    if (left := count - kinds.count(kind))
                )
                # Each hand was reached once by each of its other cards.
                self._holding[held] = one_more // (5 - size)
        self.without = lru_cache(maxsize=256)(self._without)

    def _with(self, held: int) -> int:
        """The sum over the hands that hold some particular cards, of this pattern."""
        return self._holding[held] if held in self._holding else self._weight(held)

    def _without(self, kinds: Kinds) -> int:
        """The sum over the hands with none of these cards, by inclusion and exclusion."""
        even: list[int] = [0]
        odd: list[int] = []
        for kind in kinds:
            card = 8**kind
            even, odd = even + [each + card for each in odd], odd + [each + card for each in even]
        return sum(map(self._with, even)) - sum(map(self._with, odd))
