"""`niuniu doctor`: an installation, checked from where a friend stands down to its disk.

A check returns what it found, or raises Refused with what is wrong and its remedy.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.db import Error
from django.utils.translation import gettext as _

from common.errors import Refused

from . import inside
from .outside import Visit


class Finding(NamedTuple):
    subject: str
    is_well: bool
    text: str


def examine(port: int) -> Iterator[Finding]:
    visit = Visit(port)
    checks: dict[str, Callable[[], str]] = {
        _("address"): visit.address,
        _("socket"): visit.socket,
        _("database"): inside.database,
        _("jobs"): visit.jobs,
        _("disk"): inside.disk,
        _("clock"): lambda: inside.clock(visit.proxys_time),
        _("mail"): inside.mail,
        _("backup"): inside.backup,
    }
    for subject, check in checks.items():
        try:
            yield Finding(subject, True, check())
        except (Refused, Error, OSError) as fault:
            yield Finding(subject, False, " ".join(str(fault).split()))
