"""Taking a deleted person's name out of a club's own words: its name, notice, tasks and log."""

import re
from collections.abc import Callable

from django.conf import settings
from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext

from clubs.models import AdminAct, Club, Member

from .names import holders

ERASED = "—"
_NAMES = ("Default rules", "Game")
_TEXTS = (*_NAMES, "Club name", "Notice", "Title")
"""The labels of those changes in the log that hold what someone typed."""
_NAMED_BY_ANYONE = (AdminAct.Kind.RULES, AdminAct.Kind.CLOSE_ROOM, AdminAct.Kind.NIGHT)


def named_after(name: str) -> str:
    return gettext("%(name)s's club") % {"name": name}


def eraser(member: Member) -> Callable[[str], str]:
    """It finds Ann in "Ann's night" but not in "Annual". Chinese has no spaces to go by.

    A name that they once had is left alone if another member goes by it now.
    """
    user = member.user
    earlier = (name for name in (*user.former_names, user.username) if not _is_taken(name, member))
    names = "|".join(map(re.escape, sorted({user.name, *earlier}, key=len, reverse=True)))
    mention = re.compile(rf"(?<![a-z0-9])(?:{names})(?![a-z0-9])", re.IGNORECASE)
    return lambda text: mention.sub(ERASED, text)


def _is_taken(name: str, member: Member) -> bool:
    return holders(member.club_id, name).exclude(pk=member.pk).exists()


def erase_name(member: Member) -> None:
    """The club's words change only for someone who ran it, or anyone could strike a word out."""
    club, ids = member.club, member.ids()
    is_founder = club.members.order_by("pk").values_list("pk", flat=True).first() in ids
    edits = club.acts.filter(kind__in=[AdminAct.Kind.SETTINGS, AdminAct.Kind.TASK], actor__in=ids)
    promotions = club.acts.filter(kind=AdminAct.Kind.HAND_OVER, target__in=ids)
    ran_it = is_founder or edits.exists() or promotions.exists()
    without_name = eraser(member)
    first_name = _first_name(club) if is_founder else None
    # They may have had another nickname when the club was named after them.
    given = first_name if first_name and _is_named_after_someone(first_name) else None

    def erase(text: str) -> str:
        return ERASED if text == given else without_name(text)

    about_them = Q(actor__in=ids) | Q(target__in=ids) | Q(recipients__in=ids)
    theirs = set(club.acts.filter(about_them).values_list("pk", flat=True))
    for act in club.acts.all():
        is_whole = ran_it or act.pk in theirs or act.kind in _NAMED_BY_ANYONE
        labels, note = (_TEXTS, erase(act.note)) if is_whole else (_NAMES, act.note)
        changes = [
            [label, *(erase(v) if label in labels and isinstance(v, str) else v for v in values)]
            for label, *values in act.changes
        ]
        if (note, changes) != (act.note, act.changes):
            club.acts.filter(pk=act.pk).update(note=note, changes=changes)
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
