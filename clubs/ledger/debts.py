"""What could not be taken from a member at once, because their chips were at a table.

Hold the ledger's lock.
"""

from django.db.models import Sum

from clubs.models import Account, Debt, Reason

from . import books


def owed_by(member_id: int) -> int:
    debts = Debt.objects.filter(member=member_id)
    return int(debts.aggregate(chips=Sum("amount", default=0))["chips"])


def security(member_id: int, but_room: int | None = None) -> int:
    """Their chips at tables, less what is owed already: the most that a new debt can be."""
    parked = books.chips_of(member_id) - books.available(Account.wallet(member_id))
    if but_room:
        parked -= books.available(Account.stack(member_id, but_room))
    return max(parked - owed_by(member_id), 0)


def incur(
    member_id: int, amount: int, reason: Reason, key: str, hand_id: int | None = None
) -> None:
    if amount:
        Debt.objects.create(
            member_id=member_id, amount=amount, reason=reason, key=key, hand_id=hand_id
        )


def collect(club_id: int, member_id: int, hand_id: int | None = None) -> int:
    """Take their debts, or one hand's, from the wallet as far as it goes. Returns how much."""
    wallet, pool, taken = Account.wallet(member_id), Account.pool(club_id), 0
    debts = Debt.objects.filter(member=member_id).order_by("pk")
    for debt in debts.filter(hand_id=hand_id) if hand_id else debts:
        chips, key = min(debt.amount, books.available(wallet)), f"{debt.key}:owed:{debt.amount}"
        books.post(club_id, [books.Entry(wallet, pool, chips, debt.reason, key, debt.hand_id)])
        debt.amount -= chips
        taken += chips
        if debt.amount:
            debt.save(update_fields=["amount"])
        else:
            debt.delete()
    return taken
