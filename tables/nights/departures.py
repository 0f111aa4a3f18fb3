"""The nights' part in merging a member into another, and in erasing one."""

from clubs.actions.erasing import Eraser
from clubs.models import AdminAct, Member

from .models import Entry, Night


def join_entries(old: Member, kept: Member) -> None:
    """Move `old`'s entries to `kept`. Where both took part in a night, the better one stays."""
    for entry in Entry.objects.filter(member=old):
        if twin := Entry.objects.filter(member=kept, night=entry.night_id).first():
            worse, entry = sorted((entry, twin), key=lambda e: (e.points, -(e.place or 0)))
            entry.is_coming |= worse.is_coming
            entry.is_here |= worse.is_here
            worse.delete()
        entry.member = kept
        entry.save()


def erase_names(member: Member) -> None:
    erase, plans = Eraser.of(member), member.club.acts.filter(kind=AdminAct.Kind.NIGHT)
    has_planned = plans.filter(actor__in=member.ids()).exists()
    for night in Night.objects.filter(club=member.club_id):
        if (name := erase(night.name, is_theirs=has_planned)) != night.name:
            Night.objects.filter(pk=night.pk).update(name=name)
