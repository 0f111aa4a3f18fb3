import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext

NICKNAME_LENGTH = 16
DELETED_AVATAR = "0"


def new_avatar() -> str:
    return secrets.token_hex(4)


class User(AbstractUser):
    class Kind(models.TextChoices):
        ACCOUNT = "account"
        GUEST = "guest"
        BOT = "bot"
        DELETED = "deleted"

    kind = models.CharField(max_length=8, choices=Kind, default=Kind.ACCOUNT)
    nickname = models.CharField(max_length=NICKNAME_LENGTH, blank=True)
    avatar = models.CharField(max_length=8, default=new_avatar)
    language = models.CharField(max_length=8, blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.kind == self.Kind.DELETED:
            return gettext("Former player")
        return self.nickname or self.username[:NICKNAME_LENGTH]

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    @property
    def is_bot(self) -> bool:
        return self.kind == self.Kind.BOT


class Friendship(models.Model):
    asker = models.ForeignKey(User, models.CASCADE, related_name="+")
    asked = models.ForeignKey(User, models.CASCADE, related_name="+")
    accepted = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["asker", "asked"], name="one_friendship"),)

    def __str__(self) -> str:
        return f"{self.asker} → {self.asked}"

    def other(self, user: User) -> User:
        return self.asked if self.asker_id == user.pk else self.asker
