"""Passing a membership to another user, who may have one in that club already."""

from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Greatest

from accounts.actions import nobody
from accounts.models import User
from clubs import signals
from clubs.authority import lock_clubs_of, log
from clubs.ledger import books, debts
from clubs.models import (
    Account,
    AdminAct,
    Member,
    Progress,
    Reason,
    ReturnLink,
    Task,
)
from common import steps

from . import doubles, members, names

Role, Status = Member.Role, Member.Status
_ROLES = (Role.OWNER, Role.ADMIN, Role.MEMBER)
_STATUSES = (Status.BANNED, Status.ACTIVE, Status.PENDING, Status.DECLINED, Status.LEFT)
"""Of two memberships, the role and the status that come first here are the ones that stay."""


def bring_clubs_along(guest: User, user: User) -> None:
    lock_clubs_of(user, guest)
    for member in guest.memberships.order_by("club_id"):
        pass_to(user, member, in_use=member)


def pass_to(user: User, member: Member, in_use: Member | None = None) -> Member:
    """Give the user this membership, joined with any that they have there, and return the result.

    Hold the club's lock. If both are at a table, `in_use` or else the user's keeps its seat.
    """
    locked = Member.objects.filter(club_id=member.club_id).select_for_update(no_key=True)
    member, other = locked.get(pk=member.pk), locked.filter(user=user).first()
    members.end_sockets(member)
    ReturnLink.objects.filter(member__in=[member, other]).delete()
    if other is None:
        if not (user.chose_animal or user.memberships.exists()):  # The club knows them by it.
            user.animal = member.user.animal
            user.save(update_fields=["animal"])
        member.user = user
        member.save(update_fields=["user"])
        names.rename([member])
        return member
    members.end_sockets(other)
    kept, old = sorted((member, other), key=lambda m: (not _is_seated(m), m != (in_use or other)))
    _join(kept, old, user)
    return kept


def _is_seated(member: Member) -> bool:
    return member.accounts.filter(kind=Account.Kind.STACK, balance__gt=F("reserved")).exists()


def _join(kept: Member, old: Member, user: User) -> None:
    was_waiting = Status.PENDING in (kept.status, old.status)
    role = min(kept.role, old.role, key=_ROLES.index)
    status = min(kept.status, old.status, key=_STATUSES.index)
    if role == Role.OWNER and Status.ACTIVE in (kept.status, old.status):
        status = Status.ACTIVE
    was_active = kept.is_active
    old.user, old.merged_into, old.role, old.status = nobody(), kept, Role.MEMBER, Status.MERGED
    old.name_key = ""
    old.save()
    kept.user, kept.status, kept.name_key = user, status, ""
    kept.role = Role.MEMBER if status == Status.BANNED else role
    kept.muted = role != Role.OWNER and (kept.muted or old.muted)
    kept.joined_at = min(kept.joined_at, old.joined_at)
    names.give_name(kept)
    kept.save()
    steps.run("MERGE_MEMBERS", old, kept)
    if was_active and not kept.is_active:
        members.see_out([kept])
    if was_waiting:
        signals.applicants_changed.send(Member, club=kept.club)
    log(kept, AdminAct.Kind.MERGED)


def join_wallets(old: Member, kept: Member) -> None:
    """Move the old wallet into the kept one, and take back double gifts as far as chips allow."""
    source, wallet = Account.wallet(old.pk), Account.wallet(kept.pk)
    if not Account.objects.filter(pk=source).exists():
        return
    books.open_account(wallet, Account.Kind.WALLET, kept.club_id, kept.pk)
    moved = books.Entry(source, wallet, books.available(source), Reason.MERGE, f"merge:{old.pk}")
    books.post(kept.club_id, [moved])
    for paid_as, reason in (Reason.STARTING, Reason.RETURNED), (Reason.REWARD, Reason.REPAID):
        due, key = doubles.chips(old, kept, paid_as), f"merge:{old.pk}:{reason}"
        now = min(due, books.available(wallet))
        books.post(
            kept.club_id, [books.Entry(wallet, Account.pool(kept.club_id), now, reason, key)]
        )
        debts.incur(kept.pk, min(due - now, debts.security(kept.pk)), reason, key)
    debts.collect(kept.club_id, kept.pk)


def join_progress(old: Member, kept: Member) -> None:
    """Add the old member's task progress to the kept one's, in bulk, as each day may have a row."""
    is_kept = Q(hands_left=None) | ~Q(earned="") | Q(count__gte=F("task__target"))
    Progress.objects.filter(member=old).exclude(is_kept).delete()
    twins = Progress.objects.filter(member=kept, task=OuterRef("task"), period=OuterRef("period"))
    Progress.objects.filter(member=old).exclude(Exists(twins)).update(member=kept, hands_left=None)
    if not Progress.objects.filter(member=old).exists():
        return
    theirs = Progress.objects.filter(member=old, task=OuterRef("task"), period=OuterRef("period"))
    shared = Progress.objects.filter(Exists(theirs), member=kept)
    count, streaks = Subquery(theirs.values("count")), Q(task__goal=Task.Goal.STREAK)
    shared.filter(streaks).update(count=Greatest("count", count))
    shared.exclude(streaks).update(count=F("count") + count)
    shared.filter(Exists(theirs.filter(claimed=True))).update(claimed=True)
    shared.filter(earned="").update(earned=Subquery(theirs.values("earned")))
    Progress.objects.filter(member=old).delete()
