"""Taking a deleted person's name out of a club's own words: its name, notice, tasks and log."""

import re
from collections.abc import Callable

from django.conf import settings
from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext

from clubs.models import AdminAct, Club, Member

ERASED = "—"
_TEXTS = ("Club name", "Notice", "Title", "Default rules")
"""The labels of those changes in the log that hold what someone typed."""


def named_after(name: str) -> str:
    return gettext("%(name)s's club") % {"name": name}


def eraser(name: str) -> Callable[[str], str]:
    """It finds Ann in "Ann's night" but not in "Annual". Chinese has no spaces to go by."""
    mention = re.compile(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", re.IGNORECASE)
    return lambda text: mention.sub(ERASED, text)


def erase_name(member: Member) -> None:
    """The club's words change only for someone who ran it, or anyone could strike a word out."""
    club, ids = member.club, member.ids()
    is_founder = club.members.order_by("pk").values_list("pk", flat=True).first() in ids
    edits = club.acts.filter(kind__in=[AdminAct.Kind.SETTINGS, AdminAct.Kind.TASK], actor__in=ids)
    promotions = club.acts.filter(kind=AdminAct.Kind.HAND_OVER, target__in=ids)
    ran_it = is_founder or edits.exists() or promotions.exists()
    without_name = eraser(member.user.name)
    first_name = _first_name(club) if is_founder else None
    # They may have had another nickname when the club was named after them.
    given = first_name if first_name and _is_named_after_someone(first_name) else None

    def erase(text: str) -> str:
        return ERASED if text == given else without_name(text)

    for act in club.acts.filter(Q() if ran_it else Q(actor__in=ids) | Q(target__in=ids)):
        changes = [
            [label, *(erase(value) if label in _TEXTS else value for value in values)]
            for label, *values in act.changes
        ]
        if (erase(act.note), changes) != (act.note, act.changes):
            club.acts.filter(pk=act.pk).update(note=erase(act.note), changes=changes)
    if not ran_it:
        return
    if erase(club.name) != club.name:
        club.name = gettext("Club %(number)s") % {"number": club.pk}
    club.notice = erase(club.notice)
    club.save(update_fields=["name", "notice"])
    for task in club.tasks.exclude(title=""):
        club.tasks.filter(pk=task.pk).update(title=erase(task.title))


def _first_name(club: Club) -> str:
    acts = club.acts.filter(kind=AdminAct.Kind.SETTINGS).order_by("pk")
    names = (old for act in acts for label, old, _ in act.changes if label == "Club name")
    return next(names, club.name)


def _is_named_after_someone(name: str) -> bool:
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            if name.endswith(named_after("")):
                return True
    return False
