"""The one module that writes transfers. Call it inside a transaction.

On PostgreSQL, whoever changes a club's chips, tasks or luck cards first calls `lock`. Locks are
always taken in the order club, member, room, ledger, so no two transactions deadlock.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from clubs.models import Account, Charge, ChargeTotal, Reason, Transfer
from common import broadcast, sql

CHARGES_PER_JOB = 500
MEMBERS_CHIPS = Sum(F("accounts__balance") - F("accounts__reserved"), default=0)
"""`chips_of`, as an annotation for a list of members."""
_TRANSFER_COLUMNS = "source_id target_id amount reason key hand_id note club_id created_at"
_DUE = (
    "SELECT id, source_id, amount, key, hand_id FROM clubs_charge "
    "WHERE club_id = %s AND reason = %s ORDER BY id LIMIT %s"
)
_ADJUST = "UPDATE clubs_account SET balance = balance + %s, reserved = reserved + %s WHERE id = %s"


class Entry(NamedTuple):
    source: str
    target: str
    amount: int
    reason: str
    key: str
    hand_id: int | None = None
    note: str = ""


@dataclass
class _Few:
    members: list[int]
    are_locked: bool = False


_few: ContextVar[_Few | None] = ContextVar("few", default=None)


@contextmanager
def only_among(member_ids: Iterable[int]) -> Iterator[None]:
    """Inside, `lock` holds these members' chips, tasks and cards, and leaves the rest free.

    The transaction must not ask for the whole lock afterwards. It may still pay into or out of the
    pool, which can be negative and so needs no look at its balance.
    """
    token = _few.set(_Few(sorted(member_ids)))
    try:
        yield
    finally:
        _few.reset(token)


def lock(club_id: int) -> None:
    """Lock the club's ledger, or inside `only_among` just those members' part of it.

    The keys are negative, even for a club and odd for a member. Forms use the positive ones.
    """
    if not sql.locks_rows():
        return
    if (few := _few.get()) is None:
        sql.execute("SELECT pg_advisory_xact_lock(%s)", -2 * club_id)
    elif not few.are_locked:
        sql.execute("SELECT pg_advisory_xact_lock_shared(%s)", -2 * club_id)
        keys = [-2 * member - 1 for member in few.members]
        sql.execute("SELECT pg_advisory_xact_lock(key) FROM unnest(%s::bigint[]) key", keys)
        few.are_locked = True


def open_account(
    account_id: str, kind: Account.Kind, club_id: int, member_id: int | None = None
) -> None:
    account = Account(id=account_id, kind=kind, club_id=club_id, member_id=member_id)
    Account.objects.bulk_create([account], ignore_conflicts=True)


def available(account_id: str) -> int:
    rows = sql.fetch("SELECT balance - reserved FROM clubs_account WHERE id = %s", account_id)
    return int(rows[0][0]) if rows else 0


def chips_of(member_id: int) -> int:
    """The chips that a member has available, in their wallet and every stack together."""
    accounts = Account.objects.filter(member_id=member_id)
    return int(accounts.aggregate(chips=Sum(F("balance") - F("reserved"), default=0))["chips"])


def is_posted(key: str) -> bool:
    return Transfer.objects.filter(key=key).exists()


def post(club_id: int, entries: Sequence[Entry], owed: Sequence[Entry] = ()) -> None:
    """Post transfers, and reserve what is `owed` to the pool. Amounts of zero are skipped."""
    lock(club_id)
    owed = [entry for entry in owed if entry.amount]
    rows = [(e.source, e.amount, str(e.reason), e.key, e.hand_id, club_id) for e in owed]
    sql.insert(Charge, "source_id amount reason key hand_id club_id", rows)
    _write(club_id, entries, [(entry.source, entry.amount) for entry in owed])


def _write(club_id: int, entries: Sequence[Entry], reservations: list[tuple[str, int]]) -> None:
    assert not transaction.get_autocommit(), "a transfer and its balances must commit together"
    entries, now = [entry for entry in entries if entry.amount], sql.moment(timezone.now())
    rows = [(*e[:3], str(e.reason), *e[4:], club_id, now) for e in entries]
    sql.insert(Transfer, _TRANSFER_COLUMNS, rows)
    balances: Counter[str] = Counter()
    reserved: Counter[str] = Counter()
    for entry in entries:
        balances[entry.source] -= entry.amount
        balances[entry.target] += entry.amount
    for account, amount in reservations:
        reserved[account] += amount
    accounts = balances.keys() | reserved.keys()
    sql.execute_many(
        _ADJUST, [(balances[account], reserved[account], account) for account in accounts]
    )
    totals = [
        (
            Account.member_in(e.target if e.reason == Reason.PARDON else e.source),
            str(e.reason),
            e.amount,
        )
        for e in entries
        if e.reason in ChargeTotal.REASONS
    ]
    sql.add_to(ChargeTotal, "member_id reason", "chips", totals)
    for account in accounts:
        kind, _, owner = account.partition(":")
        if kind == Account.Kind.WALLET:
            tell(int(owner))


def tell(member_id: int) -> None:
    """Have a member's open tables read their wallet, tasks and luck cards again."""
    broadcast.after_commit(broadcast.member_group(member_id), {"type": "member_changed"})


def charges_due() -> list[tuple[int, str]]:
    """The clubs and reasons for which something is owed."""
    return sql.fetch("SELECT DISTINCT club_id, reason FROM clubs_charge")


@transaction.atomic
def post_charges(club_id: int, reason: Reason) -> None:
    """Turn charges into transfers. Under the lock, a second worker finds them gone."""
    lock(club_id)
    rows = sql.fetch(_DUE, club_id, str(reason), CHARGES_PER_JOB)
    pool = Account.pool(club_id)
    entries = [
        Entry(source, pool, amount, reason, key, hand) for _, source, amount, key, hand in rows
    ]
    sql.execute_many("DELETE FROM clubs_charge WHERE id = %s", [row[:1] for row in rows])
    _write(club_id, entries, [(entry.source, -entry.amount) for entry in entries])
