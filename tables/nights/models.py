"""The rows of nights, which are changed only under the club's lock."""

import hashlib
import secrets
from datetime import datetime, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone

from clubs.models import Club, Member
from common.direction import isolated
from common.links import new_token
from tables.actions import games
from tables.engine.rules import rules_file
from tables.engine.rules.house import Rules
from tables.models import Room

DOORS_OPEN = timedelta(minutes=15)
"""How long before the start people can say that they are here."""


def new_seed() -> str:
    return secrets.token_hex(16)


class Night(models.Model):
    class State(models.TextChoices):
        PLANNED = "planned"
        PLAYING = "playing"
        BREAK = "break"
        ENDED = "ended"
        CANCELLED = "cancelled"

    club = models.ForeignKey(Club, models.PROTECT, related_name="nights")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    series = models.CharField(max_length=32, default=new_token)
    """The same for each week's night, so that a calendar holds them once."""
    name = models.CharField(max_length=30)
    starts_at = models.DateTimeField()
    time_zone = models.CharField(max_length=64, default="UTC")
    """Where a weekly night keeps its hour when the clocks change."""
    weekly = models.BooleanField(default=False)
    stored_rules = models.JSONField()
    rounds = models.PositiveSmallIntegerField()
    prize_chips = models.PositiveBigIntegerField(default=0)
    prize_card = models.CharField(max_length=8, blank=True)
    seed = models.CharField(max_length=32, default=new_seed)
    state = models.CharField(max_length=10, choices=State, default=State.PLANNED)
    round = models.PositiveSmallIntegerField(default=0)
    """The last one that was drawn."""
    due_at = models.DateTimeField(null=True, db_index=True)
    """When the next round is drawn, or this one's time is up. None once the night is over."""
    extra_time = models.DurationField(default=timedelta)
    """What an admin has added to this round."""
    season = models.PositiveIntegerField(null=True)
    """The one in which it ended."""

    def __str__(self) -> str:
        return isolated(self.name)

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.token])

    @property
    def local_start(self) -> datetime:
        return self.starts_at.astimezone(ZoneInfo(self.time_zone))

    @cached_property
    def rules(self) -> Rules:
        return rules_file.unchecked(self.stored_rules)

    @property
    def game(self) -> games.Game:
        return games.named(games.of_club(self.club), self.rules, is_match=True)

    @property
    def seal(self) -> str:
        """The seed's hash, shown until the first draw so nobody can tell whom they will meet."""
        return hashlib.sha256(self.seed.encode()).hexdigest()

    @property
    def is_over(self) -> bool:
        return self.due_at is None

    @property
    def seconds_to_go(self) -> float:
        return max((self.due_at - timezone.now()).total_seconds(), 0) if self.due_at else 0

    @property
    def is_open(self) -> bool:
        """Whether someone who turns up now can be drawn."""
        if self.due_at is None or self.round >= self.rounds:
            return False
        return self.state != self.State.PLANNED or timezone.now() >= self.due_at - DOORS_OPEN


class Entry(models.Model):
    """A member's answer, and their totals from the rounds that have ended."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="entries", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="night_entries")
    is_coming = models.BooleanField(default=False)
    is_here = models.BooleanField(default=False)
    rounds = models.PositiveSmallIntegerField(default=0)
    points = models.PositiveIntegerField(default=0)
    score = models.BigIntegerField(default=0)
    place = models.PositiveIntegerField(null=True)
    """Once the night has ended."""

    class Meta:
        verbose_name_plural = "entries"
        constraints = (models.UniqueConstraint(fields=["night", "member"], name="one_entry"),)

    def __str__(self) -> str:
        return f"{self.member_id} at night {self.night_id}"


class Match(models.Model):
    """One table in one round. Its players and scores are in its room."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="matches", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    room = models.OneToOneField(Room, models.PROTECT, related_name="match")

    class Meta:
        verbose_name_plural = "matches"
        ordering = ("round", "number")
        constraints = (
            models.UniqueConstraint(fields=["night", "round", "number"], name="drawn_once"),
        )

    def __str__(self) -> str:
        return f"table {self.number} in round {self.round} of night {self.night_id}"
