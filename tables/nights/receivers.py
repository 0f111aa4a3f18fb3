"""What nights do after an outage, and when a club closes."""

from typing import Any

from django.dispatch import receiver

from clubs import signals
from clubs.models import Club
from tables.actions import clocks

from . import rounds
from .models import Night


@receiver(clocks.restarting)
def _restart(**_: Any) -> None:
    rounds.restart_rounds()


@receiver(signals.closing)
def _call_off(club: Club, **_: Any) -> None:
    """Cancel the nights of a club that is closing. Its rooms are being closed too."""
    club.nights.exclude(due_at=None).update(state=Night.State.CANCELLED, due_at=None)
    if club.is_deleted:
        club.nights.update(name="")
