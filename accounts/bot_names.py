"""The bots' names, which are stored in English and shown in each reader's language."""

from dataclasses import dataclass

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

BOT_NAMES = (
    _("Momo"), _("Bao"), _("Tofu"), _("Lulu"), _("Mochi"),
    _("Yoyo"), _("Dodo"), _("Kiki"), _("Nana"), _("Pipi"),
)  # fmt: skip


@dataclass(frozen=True)
class BotName:
    """A bot's name, which is translated when it is shown.

    It equals no person's name, so what is cached for it is never shown for theirs.
    """

    stored: str

    def __str__(self) -> str:
        name, space, namesake = self.stored.partition(" ")
        return gettext(name) + space + namesake if name in BOT_NAMES else self.stored


def shown(name: str, is_bot: bool) -> str | BotName:
    return BotName(name) if is_bot else name
