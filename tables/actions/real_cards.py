"""What the scorer of a real-cards room does. The scorer is its host, or an admin of the club."""

from django.db import transaction
from django.db.models import QuerySet

from accounts import actions as people
from clubs.actions import no_phones
from clubs.authority import lock_club
from clubs.models import Member
from common.errors import Forbidden, Refused
from tables.engine.hand.recorded import as_members
from tables.engine.table.commands import Dismiss, Sit, Undo
from tables.engine.table.real_cards import book_of
from tables.engine.table.state import Table
from tables.models import Hand, Participation, Room

from .hosting import as_host
from .people import active_member, person
from .refusing import refusing_the_illegal


def are_used_in(room_id: int) -> bool:
    return Room.objects.filter(pk=room_id, real_cards=True).exists()


def seatable(club_id: int) -> QuerySet[Member]:
    members = Member.objects.filter(club=club_id, status__in=Member.IN_THE_CLUB)
    return members.select_related("user").order_by("name_key")


@refusing_the_illegal()
def expect_real_cards(table: Table) -> None:
    book_of(table)


def _lock_the_club(scorer_id: int) -> None:
    """It comes before the room's lock, and keeps whoever is seated from being removed meanwhile."""
    lock_club(active_member(scorer_id).club_id)


@transaction.atomic
def add_player(room_id: int, scorer_id: int, typed: str) -> Member:
    """Seat the member whom the club knows by this name, or else a new one who has no phone."""
    _lock_the_club(scorer_id)
    with as_host(room_id, scorer_id) as (live, scorer):
        expect_real_cards(live.table)
        _expect_a_voice(scorer)
        member = no_phones.find_or_add(scorer, no_phones.read_name(typed))
        if live.table.find(member.pk):
            raise Refused(
                "%(name)s is already at the table. For a second one, add something to the name.",
                name=member.name,
            )
        live.apply(Sit(person(member), 0))
    return member


@transaction.atomic
def seat_member(room_id: int, scorer_id: int, member_id: int) -> None:
    _lock_the_club(scorer_id)
    with as_host(room_id, scorer_id) as (live, _):
        expect_real_cards(live.table)
        if not (member := seatable(live.club_id).filter(pk=member_id).first()):
            raise Refused("Choose another member of the club.")
        if not live.table.find(member.pk):
            live.apply(Sit(person(member), 0))


@transaction.atomic
def rename_player(room_id: int, scorer_id: int, member_id: int, typed: str) -> None:
    """Correct a typed name. Before their first hand, it may turn out to be another member's."""
    theirs = seatable(active_member(scorer_id).club_id).filter(pk=member_id)
    people.lock(*(member.user for member in theirs))
    _lock_the_club(scorer_id)
    with as_host(room_id, scorer_id) as (live, scorer):
        expect_real_cards(live.table)
        _expect_a_voice(scorer)
        if not ((seat := live.table.find(member_id)) and (member := theirs.first())):
            raise Refused("They are not at this table.")
        if member.user.has_phone:
            raise Refused("They have a phone, and choose their own name.")
        meant = no_phones.called(live.club_id, name := no_phones.read_name(typed))
        if meant and not live.table.find(meant.pk) and _is_new(member):
            live.apply(Dismiss(member.pk))
            no_phones.drop(member)
            live.apply(Sit(person(no_phones.find_or_add(scorer, name)), 0, seat.number))
            return
    no_phones.rename(scorer, member, name)


def _is_new(member: Member) -> bool:
    return member.seats.count() == 1 and not Participation.objects.filter(member=member).exists()


def _expect_a_voice(scorer: Member) -> None:
    if scorer.muted:
        raise Forbidden("An admin has muted you in this club.")


def undo(room_id: int, scorer_id: int, number: int, undos: int | None = None) -> None:
    with as_host(room_id, scorer_id) as (live, _):
        expect_real_cards(live.table)
        stored = Hand.objects.filter(room=room_id, sitting=live.table.sitting).order_by("-number")
        hands = [hand.played for hand in stored[:3]]
        named = Member.objects.filter(pk__in={p.member for hand in hands for p in hand.players})
        joined = {pk: kept for pk, kept in named.values_list("pk", "merged_into") if kept}
        live.apply(Undo(scorer_id, number, tuple(as_members(h, joined) for h in hands), undos))
