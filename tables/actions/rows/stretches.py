"""Counts sittings in the standings, from their stored hands. It reads payments, never cards.

A sitting is counted when it ends. Some never do, so a hand that has waited long enough has its
sitting counted as it stands, and `scoresheet` later corrects that.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from clubs.ledger import books
from clubs.models import AdminAct, Club, Member
from clubs.periods import evening_of
from clubs.standings import PARTS
from common.chores.doing import Batch, chore, update_rows
from tables.engine.hand.state import Hand as PlayedHand
from tables.engine.rules.house import Rules
from tables.engine.table.titles import rarity_of
from tables.models import GreatHand, Hand, Result, Room, Stretch

from .scoresheet import Scoresheet

HANDS_AT_ONCE = 50
LONG_BREAK = timedelta(hours=1)
"""A sitting that goes on after this, on a later evening, counts as one on each."""
WAIT_WITH_NO_END = timedelta(minutes=3)


def wait_for_the_end(rules: Rules) -> timedelta:
    """How long a hand waits for its sitting to end."""
    return WAIT_WITH_NO_END if rules.hands is None else LONG_BREAK


def due() -> set[tuple[int, int]]:
    """The rooms and numbers of the sittings with a hand that has waited long enough."""
    return set(Hand.objects.filter(count_at__lte=timezone.now()).values_list("room", "sitting"))


@transaction.atomic
def count(room_id: int, sitting: int) -> bool:
    """Count a sitting's next hands. Return whether more are left, which are then due."""
    club = Club.objects.get(pk__in=Room.objects.filter(pk=room_id).values("club"))
    books.lock(club.pk)
    waiting = Hand.objects.filter(room=room_id, sitting=sitting, count_at__isnull=False)
    hands = list(waiting.order_by("number")[: HANDS_AT_ONCE + 1])
    hands, later = hands[:HANDS_AT_ONCE], hands[HANDS_AT_ONCE:]
    _count(club, [hand for hand in hands if hand.is_readable])
    Hand.objects.filter(pk__in=[hand.pk for hand in hands]).update(count_at=None)
    if later:
        Hand.objects.filter(pk=later[0].pk).update(count_at=timezone.now())
    return bool(later)


def _count(club: Club, hands: list[Hand]) -> None:
    people = _people(club, {player.member for hand in hands for player in hand.played.players})
    between_people = [(h, results) for h in hands if (results := _results(h.played, people))]
    if not between_people:
        return
    so_far = Stretch.objects.filter(room=hands[0].room_id, sitting=hands[0].sitting)
    latest = so_far.order_by("-evening").first()
    sheets, great = [Scoresheet(latest)] if latest else [], []
    for hand, results in between_people:
        if not sheets or _is_another_evening(club, sheets[-1].stretch, hand.ended_at):
            sheets.append(Scoresheet(_begun_by(club, hand)))
        stretch = sheets[-1].stretch
        for seat, result in results.items():
            if result.great_hands:
                great.append(
                    GreatHand(
                        club=club,
                        member_id=result.member_id,
                        hand=hand,
                        seat=seat,
                        evening=stretch.evening,
                        rarity=rarity_of(hand.played, hand.played.player(seat)),
                        net=result.net,
                    )
                )
        sheets[-1].add_hand(list(results.values()), hand.ended_at)
    for sheet in sheets:
        sheet.save()
    GreatHand.objects.bulk_create(great)


def take_back(hand: Hand) -> None:
    """Take a sitting's last hand out of the standings again. Hold the ledger's lock."""
    GreatHand.objects.filter(club=hand.club_id, hand=hand).delete()
    so_far = Stretch.objects.filter(room=hand.room_id, sitting=hand.sitting)
    people = _people(hand.club, (player.member for player in hand.played.players))
    earlier = Hand.objects.filter(room=hand.room_id, number=hand.number - 1).first()
    sheet = Scoresheet(so_far.latest("evening"))
    sheet.take_back(list(_results(hand.played, people).values()), (earlier or hand).ended_at)
    sheet.save()


def results_in(club: Club, rooms: QuerySet[Room]) -> Iterator[Result]:
    """What has been counted in these rooms, and then what their waiting hands will add."""
    yield from Result.objects.filter(stretch__room__in=rooms)
    waiting = Hand.objects.filter(room__in=rooms, count_at__isnull=False)
    hands = [hand.played for hand in waiting if hand.is_readable]
    people = _people(club, {player.member for hand in hands for player in hand.players})
    for hand in hands:
        yield from _results(hand, people).values()


def _people(club: Club, ids: Iterable[int]) -> dict[int, int]:
    """Those of these members who are not bots, each with the id that they go by now."""
    members = club.members.filter(pk__in=ids).exclude(status=Member.Status.BOT)
    return {pk: kept or pk for pk, kept in members.values_list("pk", "merged_into")}


def _results(hand: PlayedHand, people: dict[int, int]) -> dict[int, Result]:
    """By seat, what one hand adds for each person who was compared with another in it."""
    members = {
        player.seat: people[player.member] for player in hand.players if player.member in people
    }

    def parts(amount: int) -> int:
        return amount * PARTS // hand.rules.bet_steps[0]

    if hand.quitter is not None:
        is_among_people = hand.quitter in members and len(members) > 1
        if not (is_among_people and (penalty := -hand.score_change(hand.quitter))):
            return {}
        quitter = members[hand.quitter]
        return {hand.quitter: Result(member_id=quitter, score=-penalty, net=-parts(penalty))}
    scores: Counter[int] = Counter()
    versus: dict[int, Counter[str]] = defaultdict(Counter)
    for payment in hand.payments:
        if payment.payer in members and payment.payee in members:
            for seat, other, sign in (
                (payment.payee, payment.payer, 1),
                (payment.payer, payment.payee, -1),
            ):
                scores[seat] += sign * payment.paid
                versus[seat][str(members[other])] += sign * parts(payment.paid)
    return {
        seat: Result(
            member_id=members[seat],
            hands=1,
            score=scores[seat],
            net=nets.total(),
            versus=nets,
            great_hands=int(rarity_of(hand, hand.player(seat)) > 0),
        )
        for seat, nets in versus.items()
    }


def _is_another_evening(club: Club, stretch: Stretch, moment: datetime) -> bool:
    is_later = evening_of(moment, club) > stretch.evening
    return is_later and moment - stretch.last_hand_at >= LONG_BREAK


def _begun_by(club: Club, hand: Hand) -> Stretch:
    """A new stretch. It belongs to the evening and the season of its first hand."""
    since = club.acts.filter(kind=AdminAct.Kind.SEASON, created_at__gt=hand.ended_at)
    return Stretch(
        club=club,
        room_id=hand.room_id,
        sitting=hand.sitting,
        evening=evening_of(hand.ended_at, club),
        season=club.season - since.count() if club.season > 1 else 1,
    )


def merge(old: Member, kept: Member) -> None:
    """Count two memberships' sittings as one's. A sitting that both were in counts once."""
    update_rows("tables.GreatHand", {"member": old.pk}, {"member": kept.pk})
    _count_again(old.club_id, old.pk)


@chore(2)
def _count_again(batch: Batch, club_id: int, old_id: int) -> None:
    books.lock(club_id)
    theirs = batch(Result.objects.filter(member=old_id), by="stretch")
    for stretch in Stretch.objects.filter(pk__in=theirs.values("stretch")):
        Scoresheet(stretch).save()
