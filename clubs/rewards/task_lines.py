"""A member's standing in a task, as plain values, and how one hand moves it on."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from clubs.models import ClassName, Task

Goal = Task.Goal


class Terms(NamedTuple):
    """What a task asks and gives. Times are Unix seconds."""

    task_id: int
    kind: str
    title: str
    goal: str
    target: int
    hand_class: str
    within_hands: int | None
    reward_chips: int
    reward_card: str
    card_days: int | None
    starts_at: float | None
    ends_at: float | None

    def is_open(self, now: float) -> bool:
        return (self.starts_at or now) <= now and (self.ends_at is None or now < self.ends_at)


class Line(NamedTuple):
    terms: Terms
    period: str = ""
    progress: int = 0
    hands_left: int | None = None
    claimed: bool = False
    alike: int = 1
    """How many days' unclaimed rewards this line is shown for. It is the oldest of them."""

    @property
    def is_done(self) -> bool:
        """Whether the goal is met. A claimed task stays done, whatever its goal has become."""
        return self.claimed or self.progress >= self.terms.target

    @property
    def is_claimable(self) -> bool:
        return self.is_done and not self.claimed


@dataclass(frozen=True)
class Played:
    """What one member did in a completed hand."""

    member: int
    net: int
    banked: bool
    held: frozenset[str]
    won_with: frozenset[str]
    """The class of their best winning spot, and every class below it."""


@dataclass(frozen=True)
class Possible:
    """What a room's rules let a player achieve."""

    classes: frozenset[str]
    banking: bool

    def allows(self, terms: Terms) -> bool:
        if terms.goal in (Goal.HOLD, Goal.WIN_WITH):
            return terms.hand_class in self.classes
        return terms.goal != Goal.BANK or self.banking


def after(line: Line, played: Played) -> Line:
    if line.is_done:
        return line
    terms, won = line.terms, played.net > 0
    match terms.goal:
        case Goal.PLAY:
            gain = 1
        case Goal.WIN:
            gain = won
        case Goal.BANK:
            gain = played.banked
        case Goal.STREAK:
            gain = 1 if won else -line.progress
        case Goal.HOLD:
            gain = terms.hand_class in played.held
        case _:
            gain = won and terms.hand_class in played.won_with
    hands_left = line.hands_left and line.hands_left - 1
    return Line(terms, line.period, line.progress + gain, hands_left, line.claimed)


def describe(task: Terms | Task) -> str:
    n = task.target
    match task.goal:
        case Goal.PLAY:
            text = ngettext("Play %(n)s hand", "Play %(n)s hands", n)
        case Goal.WIN:
            text = ngettext("Win %(n)s hand", "Win %(n)s hands", n)
        case Goal.BANK:
            text = ngettext("Bank %(n)s hand", "Bank %(n)s hands", n)
        case Goal.STREAK:
            text = gettext("Win %(n)s in a row")
        case Goal.HOLD if n == 1:
            text = gettext("Hold %(name)s in 1 hand")
        case Goal.HOLD:
            text = gettext("Hold %(name)s in %(n)s hands")
        case _:
            text = ngettext(
                "Win %(n)s hand with %(name)s or better",
                "Win %(n)s hands with %(name)s or better",
                n,
            )
    return text % {"n": n, "name": ClassName(task.hand_class).label if task.hand_class else ""}
