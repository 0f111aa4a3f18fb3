"""Keeps the standings and the rivalries equal to the sum of the stored results."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import permutations

from clubs import standings
from clubs.models import Board, Member, Total
from clubs.periods import spans_of
from common import sql
from tables.models import Result, Rivalry, Stretch

Counts = dict[tuple[int, ...], tuple[int, ...]]
"""Four figures for each member, or for each pair of them."""
_NOTHING = 0, 0, 0, 0


class Scoresheet:
    """A stretch's results. Saving it adds to the totals whatever has changed since it was read.

    Memberships that have since been joined become one line of it. Hold the ledger's lock.
    """

    def __init__(self, stretch: Stretch) -> None:
        self.stretch = stretch
        stored = list(stretch.results.all()) if stretch.pk else []
        self._totals, self._rivalries = self._worth(stored)
        merged = Member.objects.filter(pk__in=[result.member_id for result in stored])
        self._kept = dict(merged.exclude(merged_into=None).values_list("pk", "merged_into"))
        self._results: dict[int, Result] = {}
        self._add(stored)

    def add_hand(self, results: Sequence[Result], ended_at: datetime) -> None:
        self.stretch.hands += any(result.hands for result in results)
        self.stretch.last_hand_at = ended_at
        self._add(results)

    def take_back(self, results: Sequence[Result], hand_before_at: datetime) -> None:
        """The reverse of `add_hand`, for a recorded hand."""
        self.stretch.hands -= 1
        self.stretch.last_hand_at = hand_before_at
        self._add(results, sign=-1)
        self._results = {member: each for member, each in self._results.items() if each.hands}

    def _add(self, results: Iterable[Result], sign: int = 1) -> None:
        for more in results:
            member = self._kept.get(more.member_id) or more.member_id
            if member not in self._results:
                self._results[member] = Result(stretch=self.stretch, member_id=member)
            result = self._results[member]
            result.hands += sign * more.hands
            result.score += sign * more.score
            result.net += sign * more.net
            result.great_hands += sign * more.great_hands
            for named, net in more.versus.items():
                other = str(self._kept.get(int(named), named))
                result.versus[other] = result.versus.get(other, 0) + sign * net

    def save(self) -> None:
        stretch, results = self.stretch, list(self._results.values())
        best = max((result.score for result in results), default=0)
        for result in results:
            result.has_won = result.score == best > 0
        stretch.counts = sum(result.hands > 0 for result in results) > 1
        if stretch.pk:
            stretch.results.all().delete()
        stretch.save()
        Result.objects.bulk_create(results)

        totals, rivalries = self._worth(results)
        changes, spans = _changes(self._totals, totals), spans_of(stretch.evening, stretch.season)
        rows = [(*span, *change) for span in spans for change in changes]
        standings.add(stretch.club_id, Board.SITTINGS, "great_hands", rows)
        changes = _changes(self._rivalries, rivalries)
        sql.add_to(Rivalry, "member_id other_id", "sittings ahead behind net", changes)
        if not results:
            stretch.delete()
        if gone := [member for (member,) in self._totals.keys() - totals.keys()]:
            Total.objects.filter(member__in=gone, board=Board.SITTINGS, played=0).delete()
            for side in "member", "other":
                Rivalry.objects.filter(**{f"{side}__in": gone}, sittings=0).delete()

    def _worth(self, results: list[Result]) -> tuple[Counts, Counts]:
        """What these results put into the standings, and into the rivalries."""
        if not self.stretch.counts:
            return {}, {}
        totals: Counts = {(r.member_id,): (1, r.has_won, r.net, r.great_hands) for r in results}
        return totals, {
            (one.member_id, other.member_id): (
                1,
                one.score > other.score,
                one.score < other.score,
                one.versus.get(str(other.member_id), 0),
            )
            for one, other in permutations(results, 2)
        }


def _changes(before: Counts, after: Counts) -> list[sql.Row]:
    """Each key whose figures differ, and by how much, in the order of the keys."""
    changes = []
    for key in sorted(before.keys() | after.keys()):
        old, new = before.get(key, _NOTHING), after.get(key, _NOTHING)
        if old != new:
            changes.append((*key, *(now - was for was, now in zip(old, new, strict=True))))
    return changes
