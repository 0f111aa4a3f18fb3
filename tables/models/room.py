"""A room, which holds the engine's table, and the rows that hang on it."""

import json
import secrets
from datetime import datetime, timedelta
from zlib import crc32

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from clubs.models import Club, Member
from common.direction import isolated
from common.links import new_token
from tables.engine import codec
from tables.engine.table.authority import Authority, authority
from tables.engine.table.state import Table

CHAT_LENGTH = 120
LINK_LENGTH = 500
IDLE_AFTER = timedelta(weeks=2)


def new_write_token() -> int:
    return secrets.randbits(63)


class Room(models.Model):
    """A place to play, with the state of its table.

    Change one only through `tables.actions.table.locked`; a plain save could undo a move.
    """

    club = models.ForeignKey(Club, models.PROTECT, related_name="rooms")
    host = models.ForeignKey(Member, models.PROTECT, related_name="+")
    opened_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    """Whose link it is, whoever is the host by now."""
    name = models.CharField(max_length=40, blank=True)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    code = models.CharField(max_length=9, unique=True, null=True)  # noqa: DJ001
    """Nine digits. None once the room is closed."""
    locked = models.BooleanField(default=False)
    allows_spectators = models.BooleanField(default=True)
    allows_luck = models.BooleanField(default=True)
    real_cards = models.BooleanField(default=False, db_default=False)
    """Whether its table only keeps the score. That never changes."""
    call_link = models.URLField(max_length=LINK_LENGTH, blank=True, db_default="")
    """To the group's voice call. Only those who may read the room's chat are shown it."""
    created_at = models.DateTimeField(default=timezone.now)
    second_table = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    """Where those who found this one full have gone."""
    revision = models.PositiveIntegerField(default=0)
    """Counts changes to the fields above."""
    version = models.PositiveBigIntegerField(default=0)
    """Counts every change."""
    write_token = models.BigIntegerField(default=new_write_token)
    """New with each `state`. The version would not do, since one that is rolled back recurs."""
    used_at = models.DateTimeField(default=timezone.now)
    """When a member last opened it or acted in it, to within an hour."""
    due_at = models.FloatField(null=True, db_index=True)
    """The Unix time at which a clock ends or a bot moves."""
    state = models.TextField()
    """The engine's table as JSON, hidden cards and seeds included."""

    def __str__(self) -> str:
        return isolated(self.name) or gettext("%(name)s's table") % {"name": self.host}

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.token])

    @property
    def table(self) -> Table:
        return codec.loads(Table, self.state)

    @property
    def is_closed(self) -> bool:
        return self.code is None

    @property
    def played_at(self) -> datetime | None:
        return self.hands.order_by("-pk").values_list("ended_at", flat=True).first()

    @property
    def is_idle(self) -> bool:
        return timezone.now() - self.used_at > IDLE_AFTER

    @property
    def is_for_members(self) -> bool:
        """Whether the room is for members only, so its link and code let nobody into the club."""
        return not self.opened_by.current.may_bring_people

    def is_run_by(self, member: Member) -> bool:
        return (
            member.club_id == self.club_id
            and member.is_active
            and (member.pk == self.host_id or member.is_admin)
        )

    def authority_of(self, member: Member) -> Authority:
        return authority(
            self.table,
            member.pk,
            is_host_or_admin=self.is_run_by(member),
            locked=self.locked,
            allows_spectators=self.allows_spectators,
        )

    def admits(self, member: Member) -> bool:
        return not self.locked or self.authority_of(member).is_admitted

    def lets_watch(self, member: Member) -> bool:
        return self.allows_spectators or self.authority_of(member).may_watch


class Seat(models.Model):
    """Mirrors the engine's seats, so that the database can list them and refuse a double one."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="seats")
    number = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=["room", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["room", "member"], name="one_seat_a_player"),
        )

    def __str__(self) -> str:
        return f"seat {self.number} in room {self.room_id}"


class ChatLine(models.Model):
    class Kind(models.TextChoices):
        TEXT = "text"
        PHRASE = "phrase"
        RULES = "rules"

    room = models.ForeignKey(Room, models.CASCADE, related_name="chat")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    text = models.CharField(max_length=CHAT_LENGTH, blank=True)
    """For a quick phrase, its key: each reader sees it in their own language."""
    changes = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return self.text


class Invitation(models.Model):
    """One friend asking another to a room."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="+")
    sender = models.ForeignKey(User, models.CASCADE, related_name="+")
    friend = models.ForeignKey(User, models.CASCADE, related_name="invitations")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["room", "friend"], name="one_invitation"),)

    def __str__(self) -> str:
        return f"{self.friend} to room {self.room_id}"


class SavedRules(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="saved_rules")
    saved_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    name = models.CharField(max_length=40)
    rules = models.JSONField()
    is_default = models.BooleanField(default=False)
    """What New room opens in this club. At most one is."""

    class Meta:
        verbose_name_plural = "saved rules"
        constraints = (models.UniqueConstraint(fields=["club", "name"], name="one_name_a_club"),)

    def __str__(self) -> str:
        return self.name

    @property
    def checksum(self) -> int:
        """Changes with the rules, so that a page which showed others can be told apart."""
        return crc32(json.dumps(self.rules, sort_keys=True).encode())
