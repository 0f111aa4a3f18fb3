"""Keeps the running totals of the players' statistics."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.db.models import Exists, OuterRef

from clubs.models import Member
from common import sql
from common.chores.doing import Batch, chore
from tables.engine.cards.judging import best
from tables.engine.cards.odds import odds_key
from tables.engine.hand.settle import settled
from tables.engine.hand.state import Hand, Player
from tables.engine.values import replace
from tables.models import Count, Participation

ROLE, VERSUS, DEALT, MISSED = Count.Topic.values


def count_hand(hand: Hand, people: Sequence[Player]) -> None:
    rows = [
        (player.member, topic, key, 1, int(chips > 0), chips)
        for player in people
        for topic, key, chips in _facts(hand, player)
    ]
    sql.add_to(Count, "member_id topic key", "hands wins chips", rows)


def merge(old: Member, kept: Member) -> None:
    """Count two memberships' hands as one's. A hand with both in it stays listed under each."""
    _move_hands(old.pk)
    against = Count.objects.filter(member__club=kept.club_id, topic=VERSUS, key=str(old.pk))
    moved = old.counts.all() | against
    rows = [
        (
            kept.pk if count.member_id == old.pk else count.member_id,
            count.topic,
            str(kept.pk) if (count.topic, count.key) == (VERSUS, str(old.pk)) else count.key,
            count.hands,
            count.wins,
            count.chips,
        )
        for count in moved
    ]
    moved.delete()
    sql.add_to(Count, "member_id topic key", "hands wins chips", rows)
    kept.counts.filter(topic=VERSUS, key=str(kept.pk)).delete()


@chore(500)
def _move_hands(batch: Batch, old_id: int) -> None:
    kept = Member.objects.get(pk=old_id).current
    shared = Participation.objects.filter(member=kept, hand=OuterRef("hand"))
    theirs = batch(Participation.objects.filter(member=old_id), by="hand")
    theirs.exclude(Exists(shared)).update(member=kept)


def _facts(hand: Hand, player: Player) -> Iterator[tuple[str, str, int]]:
    seat = player.seat
    yield ROLE, "banker" if seat == hand.banker else "player", hand.net(seat)
    versus: Counter[int] = Counter()
    for payment in hand.payments:
        if payment.payee == seat:
            versus[payment.payer] += payment.paid
        elif payment.payer == seat:
            versus[payment.payee] -= payment.paid
    for other, chips in versus.items():
        yield VERSUS, str(hand.player(other).member), chips
    for number, spot in enumerate(player.spots):
        dealt, three = best(spot.cards, hand.rules)
        yield DEALT, f"{odds_key(hand.rules)}|{dealt}", 0
        if dealt is not spot.hand_class:
            spots = (
                *player.spots[:number],
                replace(spot, hand_class=dealt, picked=three),
                *player.spots[number + 1 :],
            )
            might_have = settled(hand.with_player(replace(player, spots=spots)))
            yield MISSED, str(dealt), might_have.net(seat) - hand.net(seat)
