"""What nights do when members merge or are erased, and when a club closes."""

from typing import Any

from django.dispatch import receiver

from clubs import signals
from clubs.actions.erasing import eraser
from clubs.models import Club, Member
from tables.actions import clocks

from . import rounds
from .models import Entry, Night


@receiver(signals.merging)
def _merge(old: Member, kept: Member, **_: Any) -> None:
    """Where both took part in one night, the better result stays."""
    for entry in Entry.objects.filter(member=old):
        if twin := Entry.objects.filter(member=kept, night=entry.night_id).first():
            worse, entry = sorted((entry, twin), key=lambda e: (e.points, -(e.place or 0)))
            entry.is_coming |= worse.is_coming
            entry.is_here |= worse.is_here
            worse.delete()
        entry.member = kept
        entry.save()


@receiver(clocks.restarting)
def _restart(**_: Any) -> None:
    rounds.restart_rounds()


@receiver(signals.closing)
def _call_off(club: Club, **_: Any) -> None:
    """Its rooms are being closed too."""
    club.nights.exclude(due_at=None).update(state=Night.State.CANCELLED, due_at=None)
    if club.is_deleted:
        club.nights.update(name="")


@receiver(signals.erasing)
def _erase_name(member: Member, **_: Any) -> None:
    erase = eraser(member)
    for night in Night.objects.filter(club=member.club_id):
        if (name := erase(night.name)) != night.name:
            Night.objects.filter(pk=night.pk).update(name=name)
