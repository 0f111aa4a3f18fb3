"""Where the pool's chips went, by reason and by week. The bots' stacks count as the pool's."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

from django.db import models
from django.db.models import Case, Q, QuerySet, Sum, When
from django.utils.translation import gettext_lazy as _

from clubs.models import Account, Club, Member, Reason

WEEKS = 8


class Cause(models.TextChoices):
    STARTING = "starting", _("Starting chips")
    GRANTS = "grants", _("Grants")
    RELIEF = "relief", _("Daily relief")
    TASKS = "tasks", _("Task rewards")
    PRIZES = "prizes", _("Prizes")
    LUCK = "luck", _("Luck cards")
    BOTS = "bots", _("Play with bots")
    FEES = "fees", _("Match fees")
    PENALTIES = "penalties", _("Penalties")


_CAUSES: dict[str, Cause] = {
    Reason.STARTING: Cause.STARTING,
    Reason.RETURNED: Cause.STARTING,
    Reason.GRANT: Cause.GRANTS,
    Reason.TAKE_BACK: Cause.GRANTS,
    Reason.RELIEF: Cause.RELIEF,
    Reason.REWARD: Cause.TASKS,
    Reason.REPAID: Cause.TASKS,
    Reason.PRIZE: Cause.PRIZES,
    Reason.LUCK: Cause.LUCK,
    Reason.PLAY: Cause.BOTS,
    Reason.FEE: Cause.FEES,
    Reason.PENALTY: Cause.PENALTIES,
    Reason.PARDON: Cause.PENALTIES,
}
_OVER_THE_LIMIT: dict[str, Cause] = {
    Account.Kind.STACK: Cause.BOTS,
    Account.Kind.WALLET: Cause.LUCK,
}


@dataclass(frozen=True)
class Week:
    monday: date
    paid: dict[Cause, int]
    """To members, less what came back from them for the same cause. None of them is 0."""

    @property
    def total(self) -> int:
        return sum(self.paid.values())


@dataclass(frozen=True)
class Bar:
    """A part of a week's row, in hundredths of its width."""

    cause: Cause
    x: float
    width: float


def _pools_accounts(club: Club) -> QuerySet[Account]:
    return club.accounts.filter(Q(kind=Account.Kind.POOL) | Q(member__status=Member.Status.BOT))


def balance(club: Club) -> int:
    return int(_pools_accounts(club).aggregate(chips=Sum("balance"))["chips"])


def weeks(club: Club) -> list[Week]:
    """The pool's flows in recent weeks: this week first, and none from before the club began."""
    this_monday = (today := club.today()) - timedelta(days=today.weekday())
    mondays = [this_monday - timedelta(weeks=n) for n in range(WEEKS)]
    mondays[1:] = [
        day for day in mondays[1:] if club.start_of(day + timedelta(weeks=1)) > club.created_at
    ]
    starts = [club.start_of(monday) for monday in mondays]
    week = Case(*(When(created_at__gte=start, then=n) for n, start in enumerate(starts)))
    recent = club.transfers.filter(created_at__gte=starts[-1]).annotate(week=week)
    ours, paid = _pools_accounts(club), [Counter[Cause]() for _monday in mondays]
    for sign, transfers in (
        (1, recent.filter(source__in=ours).exclude(target__in=ours)),
        (-1, recent.filter(target__in=ours).exclude(source__in=ours)),
    ):
        sums = transfers.values_list("week", "reason", "source__kind").annotate(Sum("amount"))
        for n, reason, kind, chips in sums:
            cause = _OVER_THE_LIMIT[kind] if reason == Reason.OVER_LIMIT else _CAUSES[reason]
            paid[n][cause] += sign * chips
    return [
        Week(monday, {cause: sums[cause] for cause in Cause if sums[cause]})
        for monday, sums in zip(mondays, paid, strict=True)
    ]


def bars(shown: list[Week]) -> tuple[float, list[list[Bar]]]:
    """Where zero is, and each week's bars on one scale. Chips paid out are right of zero."""
    most_in = max(-sum(min(chips, 0) for chips in week.paid.values()) for week in shown)
    most_out = max(sum(max(chips, 0) for chips in week.paid.values()) for week in shown)
    scale = 100 / (most_in + most_out or 1)
    zero, rows = most_in * scale, []
    for week in shown:
        left, right, row = zero, zero, []
        for cause, chips in week.paid.items():
            width = abs(chips) * scale
            row.append(Bar(cause, round(right if chips > 0 else left - width, 2), round(width, 2)))
            left, right = (left, right + width) if chips > 0 else (left - width, right)
        rows.append(row)
    return round(zero, 2), rows
