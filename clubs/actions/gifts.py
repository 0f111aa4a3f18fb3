"""Chips and luck cards for many members at once."""

from collections.abc import Iterable

from django.db import transaction

from clubs.authority import as_admin
from clubs.ledger import books
from clubs.models import Account, AdminAct, LuckCard, Member, Reason
from clubs.rewards import luck
from common import changes
from common.errors import Refused
from common.links import new_token


@transaction.atomic
def give(
    actor: Member,
    member_ids: Iterable[int],
    *,
    amount: int,
    kind: str,
    days: int | None,
    note: str,
) -> int:
    """Give chips, a luck card or both to each who is still in the club. Returns how many got it."""
    club = as_admin(actor)
    books.lock(club.pk)
    active = club.members.filter(pk__in=member_ids, status=Member.Status.ACTIVE)
    keys = {
        member: f"gift:{member}:{new_token()}" for member in active.values_list("pk", flat=True)
    }
    if not keys:
        raise Refused("Choose another member of the club.")
    pool = Account.pool(club.pk)
    grants = [
        books.Entry(pool, Account.wallet(member), amount, Reason.GRANT, key, note=note)
        for member, key in keys.items()
    ]
    books.post(club.pk, grants)
    card = []
    if kind:
        card = [("Luck card", "", changes.value_of(LuckCard.Kind(kind)))]
        luck.issue_to_many(keys, kind, days)
    act = club.acts.create(
        actor=actor, kind=AdminAct.Kind.GIFT, amount=amount or None, note=note, changes=card
    )
    act.recipients.set(keys)
    return len(keys)
