"""Counting hands towards tasks, and paying their rewards."""

import json
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from clubs.authority import as_admin, log, require_chips, tell_everyone
from clubs.ledger import books, daily_limit
from clubs.models import Account, AdminAct, Club, Member, Progress, Reason, Task
from common import changes
from common.errors import Refused

from . import luck, task_lines
from .task_book import Book
from .task_lines import Line, Played, Possible

MOST_TASKS = 50
_PROMISED = ("target", "reward_chips", "reward_card", "card_days")


def lines_of(club: Club, member_id: int) -> tuple[Line, ...]:
    return Book(club, [member_id]).shown(member_id)


def upcoming(club: Club) -> QuerySet[Task]:
    """The events that have yet to start, and so have no line."""
    return club.tasks.filter(enabled=True, starts_at__gt=timezone.now()).order_by("starts_at")


def draw_random(club: Club, member_id: int, possible: Possible) -> None:
    if club.scores_only:
        return
    books.lock(club.pk)
    book = Book(club, [member_id])
    book.draw(member_id, possible)
    book.save()
    books.tell(member_id)


def count_hand(
    club: Club, players: Sequence[Played], possible: Possible
) -> dict[int, tuple[Line, ...]]:
    """Count a hand towards its players' tasks, and return each player's lines.

    It runs in the transaction that ends the hand, which is why a hand counts exactly once.
    """
    book = Book(club, [played.member for played in players])
    for played in players:
        book.lines[played.member] = [
            task_lines.after(line, played) for line in book.lines[played.member]
        ]
        book.draw(played.member, possible)
    book.save()
    return {played.member: book.shown(played.member) for played in players}


@transaction.atomic
def claim(member: Member, task_id: int, period: str) -> None:
    require_chips(member.club)
    books.lock(member.club_id)
    every = Book(member.club, [member.pk], apart=period).lines[member.pk]
    lines = {(line.terms.task_id, line.period): line for line in every}
    line, key = lines.get((task_id, period)), f"task:{member.pk}:{task_id}:{period}"
    if line is None or not line.is_claimable:
        raise Refused("That task is not finished, or its reward has been claimed.")
    Progress.objects.filter(member=member, task_id=task_id, period=period).update(claimed=True)
    terms, pool, wallet = line.terms, Account.pool(member.club_id), Account.wallet(member.pk)
    if not books.is_posted(key):
        if terms.kind != Task.Kind.EVENT:
            _draw(member, terms.reward_chips)
        reward = books.Entry(pool, wallet, terms.reward_chips, Reason.REWARD, key)
        books.post(member.club_id, [reward])
    if terms.reward_card:
        luck.issue(member.pk, terms.reward_card, terms.card_days, key)
    books.tell(member.pk)


def _draw(member: Member, chips: int) -> None:
    """Count a reward against the member's daily limit, or refuse it.

    A reward above the whole limit takes a day's to itself, or it could never be claimed.
    """
    club = member.club
    if chips and not club.daily_limit:
        raise Refused(
            "This club's daily limit is 0, so tasks pay no chips. The reward will keep until an "
            "admin raises it."
        )
    if daily_limit.left_today(club, member.pk) < min(chips, club.daily_limit):
        raise Refused(
            "This reward would take you over today's limit of %(limit)s chips from the pool. "
            "It will keep: claim it tomorrow.",
            limit=format(club.daily_limit, ","),
        )
    daily_limit.count(club, {member.pk: chips})


def progress_cleared_by(task: Task, values: dict[str, Any]) -> QuerySet[Progress]:
    if task.pk is None or all(
        values.get(name, getattr(task, name)) == getattr(task, name)
        for name in ("goal", "hand_class")
    ):
        return Progress.objects.none()
    return Progress.objects.filter(task=task, claimed=False)


def _keep_what_is_earned(task: Task, values: dict[str, Any]) -> None:
    """Before a task changes, store what it promised for those who finished but have not claimed."""
    terms = {name: getattr(task, name) for name in _PROMISED}
    if task.pk and any(values.get(name, old) != old for name, old in terms.items()):
        waiting = Progress.objects.filter(task=task, claimed=False, earned="")
        waiting.filter(count__gte=task.target).update(earned=json.dumps(terms))


@transaction.atomic
def save_task(
    actor: Member, task: Task, values: dict[str, Any], changed: list[changes.Change]
) -> None:
    club = as_admin(actor)
    books.lock(club.pk)
    others = club.tasks.filter(enabled=True).exclude(pk=task.pk)
    if values["enabled"] and others.count() >= MOST_TASKS:
        raise Refused(
            "A club can have %(most)s tasks switched on. Switch one off first.", most=MOST_TASKS
        )
    progress_cleared_by(task, values).delete()
    _keep_what_is_earned(task, values)
    for name, value in values.items():
        setattr(task, name, value)
    task.club = club
    task.save()
    tell_everyone(club)
    log(actor, AdminAct.Kind.TASK, note=f"#{task.pk} {task.title}", changes=changed)
