"""The faces that people wear: an animal of the zodiac, and over it perhaps a photo.

An *avatar* names what to draw: a file of static/faces, or `animal-key` for one with a photo.
"""

import secrets
from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

ANIMALS = {
    "rat": _("Rat"),
    "ox": _("Ox"),
    "tiger": _("Tiger"),
    "rabbit": _("Rabbit"),
    "dragon": _("Dragon"),
    "snake": _("Snake"),
    "horse": _("Horse"),
    "goat": _("Goat"),
    "monkey": _("Monkey"),
    "rooster": _("Rooster"),
    "dog": _("Dog"),
    "pig": _("Pig"),
}
ROBOT, NOBODY = "robot", "nobody"


def without_photo(avatar: str) -> str:
    return avatar.partition("-")[0]


def least_worn(here: Sequence[str], elsewhere: Sequence[str] = ()) -> str:
    """The animal that is rarest `here`, and then `elsewhere`.

    `here` has a club's animals, oldest first, so that any twelve who come in a row differ.
    """
    latest = {animal: place for place, animal in enumerate(here)}
    return min(
        secrets.SystemRandom().sample(list(ANIMALS), len(ANIMALS)),
        key=lambda animal: (here.count(animal), elsewhere.count(animal), latest.get(animal, -1)),
    )
