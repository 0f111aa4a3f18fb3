"""Taking a deleted person's name out of a club's own words: its name, notice, tasks and log."""

import re
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext

from clubs.models import AdminAct, Club, Member
from common.chores.doing import Batch, chore

from .names import free_of_others

ERASED = "—"
_NAMES = ("Default rules", "Game")
_TEXTS = (*_NAMES, "Club name", "Notice", "Title")
"""The labels of those changes in the log that hold what someone typed."""
_NAMED_BY_ANYONE = (AdminAct.Kind.RULES, AdminAct.Kind.CLOSE_ROOM, AdminAct.Kind.NIGHT)


def named_after(name: str) -> str:
    return gettext("%(name)s's club") % {"name": name}


class Eraser(NamedTuple):
    """Takes a member's names out of a text: Ann out of "Ann's night", but not out of "Annual".

    Anyone can go by any word, so what others wrote loses only a name that can be told to be theirs.
    """

    in_their_words: str
    in_others: str

    @classmethod
    def of(cls, member: Member) -> "Eraser":
        user = member.user
        shown = {*user.former_names, user.name}
        free = free_of_others(member, {*shown, user.username})
        was_let_in = member.accounts.exists()
        return cls(
            _mentions({*free, user.name}),
            _mentions({name for name in shown & free if was_let_in and len(name) > 1}),
        )

    def __call__(self, text: str, *, is_theirs: bool) -> str:
        return re.sub(self.in_their_words if is_theirs else self.in_others, ERASED, text)


def _mentions(names: set[str]) -> str:
    """A pattern that finds any of these names, even in Chinese, which has no spaces to go by."""
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return rf"(?i)(?<![a-z0-9])(?:{choices})(?![a-z0-9])"


def erase_name(member: Member) -> None:
    """Take a member's name out of the club's log and, if they ran the club, out of its words.

    Those change only for someone who ran it, or anyone could strike a word out.
    """
    club, ids = member.club, member.ids()
    is_founder = club.members.order_by("pk").values_list("pk", flat=True).first() in ids
    edits = club.acts.filter(kind__in=[AdminAct.Kind.SETTINGS, AdminAct.Kind.TASK], actor__in=ids)
    promotions = club.acts.filter(kind=AdminAct.Kind.HAND_OVER, target__in=ids)
    ran_it = is_founder or edits.exists() or promotions.exists()
    without_name = Eraser.of(member)
    first_name = _first_name(club) if is_founder else None
    # They may have had another nickname when the club was named after them.
    given = first_name if first_name and _is_named_after_someone(first_name) else None
    _erase_from_log(club.pk, ids, without_name, given, ran_it)
    if not ran_it:
        return
    erase = partial(_erased, without_name, given, True)
    if erase(club.name) != club.name:
        club.name = gettext("Club %(number)s") % {"number": club.pk}
    club.notice = erase(club.notice)
    club.save(update_fields=["name", "notice"])
    for task in club.tasks.exclude(title=""):
        club.tasks.filter(pk=task.pk).update(title=erase(task.title))


def _erased(without_name: Eraser, given: str | None, is_theirs: bool, text: str) -> str:
    return ERASED if text == given else without_name(text, is_theirs=is_theirs)


@chore(30)
def _erase_from_log(
    batch: Batch, club_id: int, ids: list[int], names: list[str], given: str | None, ran_it: bool
) -> None:
    acts = batch(AdminAct.objects.filter(club=club_id))
    about_them = Q(actor__in=ids) | Q(target__in=ids) | Q(recipients__in=ids)
    theirs = set(acts.filter(about_them).values_list("pk", flat=True))
    for act in acts:
        is_theirs = ran_it or act.pk in theirs
        erase = partial(_erased, Eraser(*names), given, is_theirs)
        is_whole = is_theirs or act.kind in _NAMED_BY_ANYONE
        labels, note = (_TEXTS, erase(act.note)) if is_whole else (_NAMES, act.note)
        changes = [
            [label, *(erase(v) if label in labels and isinstance(v, str) else v for v in values)]
            for label, *values in act.changes
        ]
        if (note, changes) != (act.note, act.changes):
            AdminAct.objects.filter(pk=act.pk).update(note=note, changes=changes)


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
