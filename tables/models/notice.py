from django.db import models

from clubs.models import Member

from .room import Room


class Notice(models.Model):
    """Something that happened to a member, kept until they have seen it. It holds no words."""

    class Kind(models.TextChoices):
        """In the order that they are shown."""

        STOOD_UP = "stood_up"
        SEAT = "seat"
        STACK = "stack"
        OVER_LIMIT = "over_limit"
        DEBT = "debt"
        LUCK_BACK = "luck_back"
        RULES = "rules"
        LAST_CHANCE = "last_chance"
        AWAY = "away"
        SAT_OUT = "sat_out"
        CLOCK = "clock"
        SLIP_CUT = "slip_cut"
        AUTOPLAY = "autoplay"
        CLOSING = "closing"
        POLL = "poll"
        HOST = "host"
        LOCKED = "locked"
        APPLICANT = "applicant"
        NEWCOMERS = "newcomers"
        CLUB_DELETED = "club_deleted"

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    room = models.ForeignKey(Room, models.CASCADE, null=True, related_name="+")
    """None for news of the club itself."""
    kind = models.CharField(max_length=12, choices=Kind)
    facts = models.JSONField(default=dict)
    about = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["member", "room", "kind"], name="one_notice_of_a_kind"),
        )

    def __str__(self) -> str:
        return f"{self.kind} for {self.member_id}"
