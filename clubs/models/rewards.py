"""Tasks, a member's progress in them, and luck cards."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .club import Club, Member


class ClassName(models.TextChoices):
    """The engine's classes of hand, with the names that people read."""

    NO_BULL = "no_bull", _("No bull")
    BULL_1 = "bull_1", _("Bull 1")
    BULL_2 = "bull_2", _("Bull 2")
    BULL_3 = "bull_3", _("Bull 3")
    BULL_4 = "bull_4", _("Bull 4")
    BULL_5 = "bull_5", _("Bull 5")
    BULL_6 = "bull_6", _("Bull 6")
    BULL_7 = "bull_7", _("Bull 7")
    BULL_8 = "bull_8", _("Bull 8")
    BULL_9 = "bull_9", _("Bull 9")
    BULL_BULL = "bull_bull", _("Bull-bull")
    FOUR_FLOWERS = "four_flowers", _("Four flowers")
    FIVE_FLOWERS = "five_flowers", _("Five flowers")
    FIVE_SMALL = "five_small", _("Five small")
    BOMB = "bomb", _("Bomb")
    STRAIGHT = "straight", _("Straight")
    FLUSH = "flush", _("Flush")
    FULL_HOUSE = "full_house", _("Full house")
    STRAIGHT_FLUSH = "straight_flush", _("Straight flush")
    PAIR = "pair", _("Pair")
    TONKU = "tonku", _("Tonku")


class LuckCard(models.Model):
    class Kind(models.TextChoices):
        DOUBLE = "double", _("Double")
        SHIELD = "shield", _("Shield")
        FREE = "free", _("Free hand")

    member = models.ForeignKey(Member, models.PROTECT, related_name="luck_cards")
    kind = models.CharField(max_length=8, choices=Kind)
    key = models.CharField(max_length=100, unique=True)
    expires_at = models.DateTimeField(null=True, blank=True)
    room_id = models.BigIntegerField(null=True, blank=True)
    """Where it was played; None while it is held."""
    hand_id = models.BigIntegerField(null=True, blank=True)
    """The completed hand that used it up."""

    def __str__(self) -> str:
        return self.get_kind_display()


class Task(models.Model):
    class Kind(models.TextChoices):
        RANDOM = "random", _("Random")
        DAILY = "daily", _("Daily")
        MILESTONE = "milestone", _("Milestone")
        EVENT = "event", _("Event")

    class Goal(models.TextChoices):
        PLAY = "play", _("Play hands")
        WIN = "win", _("Win hands")
        BANK = "bank", _("Be the banker")
        STREAK = "streak", _("Win in a row")
        HOLD = "hold", _("Hold a given class")
        WIN_WITH = "win_with", _("Win with a class or better")

    club = models.ForeignKey(Club, models.CASCADE, related_name="tasks")
    kind = models.CharField(max_length=10, choices=Kind)
    title = models.CharField(max_length=40, blank=True)
    goal = models.CharField(max_length=10, choices=Goal)
    target = models.PositiveIntegerField(default=1)
    hand_class = models.CharField(max_length=16, choices=ClassName, blank=True)
    within_hands = models.PositiveIntegerField(null=True, blank=True)
    starts_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True, blank=True)
    reward_chips = models.PositiveBigIntegerField(default=0)
    reward_card = models.CharField(max_length=8, choices=LuckCard.Kind, blank=True)
    card_days = models.PositiveIntegerField(null=True, blank=True)
    enabled = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.title or self.get_goal_display()

    @property
    def state(self) -> str:
        """The task's state in words. Empty for one that is switched on and has no dates."""
        now = timezone.now()
        if not self.enabled:
            return gettext("Off")
        if not (self.starts_at and self.ends_at):
            return ""
        if now < self.starts_at:
            return gettext("Not started")
        return gettext("Under way") if now < self.ends_at else gettext("Ended")


class Progress(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    task = models.ForeignKey(Task, models.CASCADE, related_name="+")
    period = models.CharField(max_length=16, blank=True)
    """The day of a daily task, the draw of a random one, and empty for the rest."""
    count = models.PositiveIntegerField(default=0)
    hands_left = models.PositiveIntegerField(null=True, blank=True)
    claimed = models.BooleanField(default=False)
    earned = models.CharField(max_length=200, blank=True, db_default="")
    """If the task was edited after they had finished it: its target and reward then, as JSON."""

    class Meta:
        verbose_name_plural = "progress"
        constraints = (
            models.UniqueConstraint(fields=["member", "task", "period"], name="one_progress"),
        )

    def __str__(self) -> str:
        return f"{self.member_id} in task {self.task_id}"
