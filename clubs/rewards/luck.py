"""Luck cards: given, played, and then used up or handed back."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from clubs.authority import as_admin, log, require_chips
from clubs.ledger import books, daily_limit
from clubs.models import AdminAct, Club, LuckCard, Member
from common import changes, sql
from common.errors import Refused
from common.links import new_token

_HELD = (
    "SELECT kind FROM clubs_luckcard "
    "WHERE member_id = %s AND room_id IS NULL AND (expires_at IS NULL OR expires_at > %s)"
)


def held(member_id: int) -> QuerySet[LuckCard]:
    """The cards that a member can play, those that expire soonest first."""
    fresh = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
    cards = LuckCard.objects.filter(fresh, member_id=member_id, room_id=None)
    return cards.order_by(F("expires_at").asc(nulls_last=True), "pk")


def kinds_held(member_id: int) -> list[str]:
    """The kinds of the cards that `held` finds, in plain SQL, as every socket asks as it opens."""
    return [kind for (kind,) in sql.fetch(_HELD, member_id, sql.moment(timezone.now()))]


def issue(member_id: int, kind: str, days: int | None, key: str) -> None:
    issue_to_many({member_id: key}, kind, days)


def issue_to_many(keys: Mapping[int, str], kind: str, days: int | None) -> None:
    """Issue a card to each member, under its key. A card with a key is issued only once."""
    expires_at = timezone.now() + timedelta(days=days) if days else None
    cards = [
        LuckCard(member_id=member_id, kind=kind, key=key, expires_at=expires_at)
        for member_id, key in keys.items()
    ]
    LuckCard.objects.bulk_create(cards, ignore_conflicts=True)
    for member_id in keys:
        books.tell(member_id)


@transaction.atomic
def give(actor: Member, member: Member, kind: str, days: int | None) -> None:
    require_chips(club := as_admin(actor))
    assert member.club_id == club.pk
    if not club.members.filter(pk=member.pk, status=Member.Status.ACTIVE).exists():
        raise Refused("Choose another member of the club.")
    issue(member.pk, kind, days, f"gift:{member.pk}:{new_token()}")
    card = "Luck card", "", changes.value_of(LuckCard.Kind(kind))
    log(actor, AdminAct.Kind.GIVE_CARD, member, changes=[card])


def make_up_for(club: Club, since: datetime) -> None:
    """Extend the club's unplayed cards by the time from `since`, in which none could be played."""
    cards = LuckCard.objects.filter(member__club=club, hand_id=None, expires_at__gt=since)
    cards.update(expires_at=F("expires_at") + (timezone.now() - since))


def put_in_play(club_id: int, member_id: int, kind: str, room_id: int) -> None:
    books.lock(club_id)
    card = held(member_id).filter(kind=kind).first()
    if card is None:
        raise Refused("You do not have that luck card.")
    if kind != LuckCard.Kind.FREE and not daily_limit.left_today(
        Club.objects.get(pk=club_id), member_id
    ):
        raise Refused("The pool pays you no more today. Keep this card for tomorrow.")
    card.room_id = room_id
    card.save(update_fields=["room_id"])
    books.tell(member_id)


def _in_play(member_ids: Iterable[int], room_id: int) -> QuerySet[LuckCard]:
    return LuckCard.objects.filter(member_id__in=member_ids, room_id=room_id, hand_id=None)


def hand_back(member_ids: list[int], room_id: int) -> None:
    _in_play(member_ids, room_id).update(room_id=None)
    for member_id in member_ids:
        books.tell(member_id)


def use_up(member_ids: list[int], room_id: int, hand_id: int) -> None:
    _in_play(member_ids, room_id).update(hand_id=hand_id)


def bonus(kind: str | None, net: int, cap: int) -> int:
    """What the pool pays for a card, given the hand's result. Half a chip is dropped."""
    if kind == LuckCard.Kind.DOUBLE:
        return min(max(net, 0), cap)
    if kind == LuckCard.Kind.SHIELD:
        return min(max(-net, 0) // 2, cap)
    return 0
