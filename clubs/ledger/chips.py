"""Chips that move between the pool and a wallet: grants, relief and pardons."""

from django.db import transaction

from clubs.authority import as_admin, log, require_chips
from clubs.models import Account, AdminAct, Club, Debt, Member, Reason, Transfer
from common.errors import Refused
from common.links import new_token

from . import books, debts


@transaction.atomic
def grant(actor: Member, member: Member, amount: int, note: str) -> None:
    """Give chips, or take them back if `amount` is negative."""
    require_chips(club := as_admin(actor))
    assert member.club_id == club.pk
    books.lock(club.pk)
    pool = Account.pool(club.pk)
    wallet = Account.wallet(member.pk)
    key = f"grant:{member.pk}:{new_token()}"
    if amount > 0 and member.is_active:
        entry = books.Entry(pool, wallet, amount, Reason.GRANT, key, note=note)
    elif amount > 0:
        raise Refused("Choose another member of the club.")
    elif -amount <= (held := books.available(wallet)):
        entry = books.Entry(wallet, pool, -amount, Reason.TAKE_BACK, key, note=note)
    else:
        raise Refused("Their wallet holds only %(chips)s.", chips=held)
    books.post(club.pk, [entry])
    log(actor, AdminAct.Kind(entry.reason), member, amount=entry.amount, note=note)


def _relief_key(club: Club, member_id: int) -> str:
    return f"relief:{member_id}:{club.today()}"


def relief_due(club: Club, member_id: int) -> int:
    """What the member can claim now: nothing unless they are broke and have had none today."""
    if books.chips_of(member_id) >= club.relief_below:
        return 0
    former = Member.objects.filter(merged_into=member_id).values_list("pk", flat=True)
    keys = [_relief_key(club, each) for each in (member_id, *former)]
    return 0 if Transfer.objects.filter(key__in=keys).exists() else club.relief_chips


@transaction.atomic
def claim_relief(member: Member) -> int:
    require_chips(club := member.club)
    books.lock(club.pk)
    if not (amount := relief_due(club, member.pk)):
        raise Refused("Relief is paid once a day, to members who are out of chips.")
    key = _relief_key(club, member.pk)
    pool, wallet = Account.pool(club.pk), Account.wallet(member.pk)
    books.post(club.pk, [books.Entry(pool, wallet, amount, Reason.RELIEF, key)])
    return amount


@transaction.atomic
def pardon(actor: Member, hand_id: int) -> None:
    """Give back a hand's quit penalty, wherever it came from. A part still owed is cancelled."""
    club = as_admin(actor)
    books.lock(club.pk)
    key = f"hand:{hand_id}:pardon"
    parts = list(Transfer.objects.filter(club=club, hand_id=hand_id, reason=Reason.PENALTY))
    if not parts or books.is_posted(key):
        raise Refused("There is no penalty to pardon, or it has been pardoned already.")
    quitter, amount = parts[0].source.member, sum(part.amount for part in parts)
    amount += sum(Debt.objects.filter(hand_id=hand_id).values_list("amount", flat=True))
    assert quitter is not None
    quitter = quitter.current
    pool, wallet = Account.pool(club.pk), Account.wallet(quitter.pk)
    books.post(club.pk, [books.Entry(pool, wallet, amount, Reason.PARDON, key, hand_id)])
    debts.collect(club.pk, quitter.pk, hand_id)
    log(actor, AdminAct.Kind.PARDON, quitter, amount=amount)
