"""What one person was given twice, as two members who turn out to be the same.

Each of the two is known by all its ids, and has already given back all but its first of anything.
"""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from clubs.models import Account, LuckCard, Member, Progress, Reason, Transfer

Ids = Sequence[int]
Gift = TypeVar("Gift", Transfer, LuckCard)


def _by_cause(gifts: Iterable[Gift]) -> dict[str, Gift]:
    """The first gift for each cause. A key is a kind, a member and a cause, like `task:period`."""
    newest_first = sorted(gifts, key=lambda gift: -gift.pk)
    return {":".join(gift.key.split(":")[2:]): gift for gift in newest_first}


def _paid(ids: Ids, reason: Reason) -> dict[str, Transfer]:
    return _by_cause(Transfer.objects.filter(target__in=map(Account.wallet, ids), reason=reason))


def _cards(ids: Ids) -> dict[str, LuckCard]:
    return _by_cause(LuckCard.objects.filter(member__in=ids, key__startswith="task:"))


def _apart(old: Member, kept: Member) -> tuple[Ids, Ids]:
    return old.ids(), [pk for pk in kept.ids() if pk != old.pk]


def chips(old: Member, kept: Member, reason: Reason) -> int:
    """The chips that were paid twice: the later of each two payments for one cause, added up."""
    ours, theirs = (_paid(ids, reason) for ids in _apart(old, kept))
    pairs = ((ours[cause], theirs[cause]) for cause in ours.keys() & theirs.keys())
    return sum(max(pair, key=lambda transfer: transfer.pk).amount for pair in pairs)


def take_back_cards(old: Member, kept: Member) -> None:
    """Take back one of each two luck cards given for one cause, unless both have been played."""
    ours, theirs = map(_cards, _apart(old, kept))
    for cause in ours.keys() & theirs.keys():
        if held := [card for card in (ours[cause], theirs[cause]) if card.room_id is None]:
            max(held, key=lambda card: card.pk).delete()


def mark_claimed(old: Member, kept: Member) -> None:
    """Mark as claimed each task that either was paid for, as a day's row may be gone."""
    ids = kept.ids()
    claimed = _paid(ids, Reason.REWARD).keys() | _cards(ids).keys()
    unclaimed = Progress.objects.filter(member=kept, claimed=False).values_list(
        "pk", "task", "period"
    )
    paid = [pk for pk, task, period in unclaimed if f"{task}:{period}" in claimed]
    Progress.objects.filter(pk__in=paid).update(claimed=True)
