"""What admins and members ask of a night."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from clubs.authority import as_admin, log
from clubs.models import AdminAct, Member
from common import changes
from common.errors import Refused
from tables.actions.table import run
from tables.engine.table.commands import Autoplay

from . import rounds
from .models import Night

State = Night.State
MOST_ROUNDS = 12
MOST_PLANNED = 20
WARNING = timedelta(seconds=8)
"""Before a night that is started early, so that every open page can say that it is here."""
MORE_TIME = timedelta(minutes=5)


def _log(admin: Member, night: Night, what: str, more: list[changes.Change] | None = None) -> None:
    change: changes.Change = gettext_noop("Action"), "", [what]
    log(admin, AdminAct.Kind.NIGHT, note=night.name, changes=[change, *(more or ())])


def _expect(is_so: bool) -> None:
    if not is_so:
        raise Refused("It is not the time for that.")


@transaction.atomic
def save(
    admin: Member, night: Night, values: Mapping[str, Any], changed: list[changes.Change]
) -> Night:
    club = as_admin(admin)
    if night.pk:
        night = rounds.lock(night)
        if night.state != State.PLANNED:
            raise Refused("This night has begun, so its plan cannot be changed.")
    elif club.nights.filter(state=State.PLANNED).count() >= MOST_PLANNED:
        raise Refused("A club can have %(most)s nights planned.", most=MOST_PLANNED)
    if values["starts_at"] != night.starts_at or not night.pk:
        night.due_at = values["starts_at"]
    for name, value in values.items():
        setattr(night, name, value)
    night.club = club
    night.save()
    if not night.is_open:
        night.entries.update(is_here=False)
    if changed:
        _log(admin, night, gettext_noop("Planned"), changed)
    return night


@transaction.atomic
def answer(member: Member, night: Night, *, is_coming: bool) -> None:
    """Record whether they are coming. Once the night is open, a yes also means they are here."""
    night = rounds.lock(night)
    _expect(not night.is_over)
    values = {"is_coming": is_coming, "is_here": is_coming and night.is_open}
    night.entries.update_or_create(member=member, defaults=values)
    if not is_coming:
        for match in night.matches.filter(round=night.round, room__seats__member=member):
            with suppress(Refused):  # The table has finished.
                run(match.room_id, Autoplay(member.pk, on=True))


@transaction.atomic
def arrive(member: Member, night: Night) -> None:
    """Mark someone who is coming as here.

    An open page says this with no tap, so it overrules nobody who has just left.
    """
    if rounds.lock(night).is_open:
        night.entries.filter(member=member, is_coming=True).update(is_here=True)


@contextmanager
def _steering(admin: Member, night: Night, what: str) -> Iterator[Night]:
    with transaction.atomic():
        as_admin(admin)
        night = rounds.lock(night)
        _expect(not night.is_over)
        yield night
        night.save()
        _log(admin, night, what)


def start(admin: Member, night: Night) -> None:
    with _steering(admin, night, gettext_noop("Started early")) as night:
        _expect(night.state == State.PLANNED)
        night.due_at = timezone.now() + WARNING


def add_round(admin: Member, night: Night) -> None:
    with _steering(admin, night, gettext_noop("One more round")) as night:
        if night.rounds >= MOST_ROUNDS:
            raise Refused("A night has at most %(most)s rounds.", most=MOST_ROUNDS)
        night.rounds += 1


def add_time(admin: Member, night: Night) -> None:
    with _steering(admin, night, gettext_noop("Five more minutes")) as night:
        assert night.due_at is not None
        _expect(night.state == State.PLAYING and night.due_at > timezone.now())
        night.due_at += MORE_TIME
        night.extra_time += MORE_TIME


def end(admin: Member, night: Night) -> None:
    """End a night early. The hands under way are played out, and count."""
    with _steering(admin, night, gettext_noop("Ended early")) as night:
        _expect(night.state != State.PLANNED)
        night.rounds, night.due_at = night.round, timezone.now()
        if night.state == State.BREAK:
            rounds.finish(night)


def cancel(admin: Member, night: Night) -> None:
    with _steering(admin, night, gettext_noop("Cancelled")) as night:
        rounds.cancel(night)


def cancel_for_good(admin: Member, night: Night) -> None:
    with _steering(admin, night, gettext_noop("Cancelled")) as night:
        _expect(night.state == State.PLANNED)
        night.weekly = False
        rounds.cancel(night)
