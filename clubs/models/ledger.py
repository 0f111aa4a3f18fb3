"""The chip ledger. Only `clubs.ledger.books` writes to it.

Rooms and hands belong to the app above this one, so they appear here as plain numbers.
"""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .club import Club, Member


class Reason(models.TextChoices):
    STARTING = "starting", _("Starting chips")
    GRANT = "grant", _("Grant")
    TAKE_BACK = "take_back", _("Taken back")
    RELIEF = "relief", _("Daily relief")
    BUY_IN = "buy_in", _("Buy-in")
    STAND_UP = "stand_up", _("Stood up")
    PLAY = "play", _("Play")
    FEE = "fee", _("Match fee")
    PENALTY = "penalty", _("Quit penalty")
    PARDON = "pardon", _("Pardon")
    REWARD = "reward", _("Task reward")
    LUCK = "luck", _("Luck card")
    MERGE = "merge", _("Wallets joined")
    RETURNED = "returned", _("Second starting chips returned")
    REPAID = "repaid", _("Second reward returned")
    PRIZE = "prize", _("Club night prize")
    OVER_LIMIT = "over_limit", _("Over the daily limit")


class Account(models.Model):
    """A place that holds chips: a pool, a wallet or a stack.

    Its id says what it is, so that posting a transfer needs no look-up.
    """

    class Kind(models.TextChoices):
        POOL = "pool", _("Pool")
        WALLET = "wallet", _("Wallet")
        STACK = "stack", _("Stack")

    id = models.CharField(primary_key=True, max_length=48)
    club = models.ForeignKey(Club, models.PROTECT, related_name="accounts")
    kind = models.CharField(max_length=8, choices=Kind)
    member = models.ForeignKey(
        Member, models.PROTECT, null=True, blank=True, related_name="accounts"
    )
    balance = models.BigIntegerField(default=0)
    reserved = models.PositiveBigIntegerField(default=0)
    """The part of the balance that is owed as charges."""

    class Meta:
        constraints = (
            models.CheckConstraint(
                condition=Q(kind="pool") | Q(balance__gte=F("reserved")),
                name="only_the_pool_is_negative",
            ),
        )

    def __str__(self) -> str:
        return self.id

    @staticmethod
    def pool(club_id: int) -> str:
        return f"pool:{club_id}"

    @staticmethod
    def wallet(member_id: int) -> str:
        return f"wallet:{member_id}"

    @staticmethod
    def stack(member_id: int, room_id: int) -> str:
        return f"stack:{member_id}:{room_id}"

    @staticmethod
    def member_in(account_id: str) -> int:
        """The id of the member in a wallet's or a stack's id."""
        return int(account_id.split(":")[1])

    @staticmethod
    def room_in(stack_id: str) -> int:
        return int(stack_id.rpartition(":")[2])

    @property
    def room_id(self) -> int:
        assert self.kind == self.Kind.STACK
        return self.room_in(self.id)


class Transfer(models.Model):
    """Chips moved from one account to another, for good.

    Triggers refuse an update or a delete: see `clubs.ledger.guards`.
    """

    club = models.ForeignKey(Club, models.PROTECT, related_name="transfers")
    source = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    target = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    amount = models.BigIntegerField()
    reason = models.CharField(max_length=10, choices=Reason)
    key = models.CharField(max_length=100)
    note = models.CharField(max_length=200, blank=True)
    hand_id = models.BigIntegerField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        # Named one by one, or PostgreSQL gets a second index on each text column, for LIKE.
        indexes = (
            models.Index(fields=["source", "id"], name="transfers_from"),
            models.Index(fields=["target", "id"], name="transfers_to"),
            models.Index(fields=["hand_id"], name="transfers_of_hand"),
            models.Index(fields=["club", "reason", "id"], name="transfers_by_reason"),
            models.Index(fields=["club", "created_at"], name="transfers_by_time"),
        )
        constraints = (
            models.UniqueConstraint(fields=["key"], name="transfer_happens_once"),
            models.CheckConstraint(condition=Q(amount__gt=0), name="amount_is_positive"),
            models.CheckConstraint(condition=~Q(source=F("target")), name="accounts_differ"),
        )

    def __str__(self) -> str:
        return self.key


class Charge(models.Model):
    """A fee or penalty that is owed, its chips reserved, until a job posts it as a transfer."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False)
    source = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    amount = models.PositiveBigIntegerField()
    reason = models.CharField(max_length=10, choices=Reason)
    key = models.CharField(max_length=100)
    hand_id = models.BigIntegerField()

    def __str__(self) -> str:
        return self.key


class ChargeTotal(models.Model):
    """All that a member has paid or been pardoned for one reason, kept with the transfers."""

    REASONS = (Reason.FEE, Reason.PENALTY, Reason.PARDON)

    member = models.ForeignKey(Member, models.PROTECT, related_name="+", db_index=False)
    reason = models.CharField(max_length=10, choices=Reason)
    chips = models.BigIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["member", "reason"], name="one_total"),)

    def __str__(self) -> str:
        return f"{self.member_id} for {self.reason}"


class Debt(models.Model):
    """What a member owed the pool while their chips were at a table. It goes once it is paid."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="debts")
    amount = models.PositiveBigIntegerField()
    """The part that is still to be paid."""
    reason = models.CharField(max_length=10, choices=Reason)
    key = models.CharField(max_length=80)
    hand_id = models.BigIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return self.key


class Draw(models.Model):
    """What a member has had from the pool on one of the club's days, less what bots won back."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="draws", db_index=False)
    day = models.DateField()
    chips = models.BigIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["member", "day"], name="one_draw_a_day"),)

    def __str__(self) -> str:
        return f"{self.member_id} on {self.day}"
