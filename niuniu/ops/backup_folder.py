"""The daily backups in a folder, which may also hold those of another installation.

A backup is told by its contents, since an empty installation can have the same settings and even
the same secret key. People, transfers and hands are never deleted, so the first person says whose
a backup is, and the last of each say whether it holds anything that the database lacks.
"""

import shutil
import sqlite3
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

from django.conf import settings
from django.db.models import Model

from accounts.models import User
from clubs.models import Club, Transfer
from niuniu import paths
from tables.models import Hand

from . import checksum

NEWEST_KEPT = 3
"""However many were made in one day."""
_PATTERN = "daily-????-??-??*.backup"
_DATED: dict[type[Model], str] = {User: "date_joined", Transfer: "created_at", Hand: "ended_at"}


def _has_row_of(file: Path, model: type[Model], order: str) -> bool | None:
    """Whether the database has the backup's first or last row. None if that cannot be read."""
    query = f"SELECT id, {_DATED[model]} FROM {model._meta.db_table} ORDER BY id {order} LIMIT 1"
    try:
        with checksum.read_only(file) as backup:
            rows = backup.execute(query).fetchall()
        wanted = [(pk, datetime.fromisoformat(at).replace(tzinfo=UTC)) for pk, at in rows]
    except (sqlite3.DatabaseError, TypeError, ValueError):
        return None
    ours = model._base_manager
    return all(ours.filter(pk=pk, **{_DATED[model]: at}).exists() for pk, at in wanted)


def _place(file: Path) -> tuple[str, int]:
    """A backup's day, and its number within that day."""
    day, ending = file.stem[6:16], file.stem[17:]
    return day, int(ending) if ending.isdecimal() else 1


def _named(number: int) -> Path:
    return Path(settings.BACKUP_DIR, f"daily-{date.today()}{f'-{number}' * (number > 1)}.backup")


def _whose(is_ours: bool | None) -> list[Path]:
    files = sorted(settings.BACKUP_DIR.glob(_PATTERN), key=_place)
    return [file for file in files if _has_row_of(file, User, "ASC") is is_ours]


def ours() -> list[Path]:
    """This installation's daily backups, oldest first."""
    return _whose(True)


def others() -> list[Path]:
    return _whose(False)


def unreadable() -> list[Path]:
    return _whose(None)


def todays() -> Path:
    """Where to back up today: over today's latest if nothing would be lost, or else a new name."""
    for file in ours()[-1:]:
        is_todays = _place(file)[0] == str(date.today())
        deleted = Club.objects.filter(is_deleted=True).count()
        if is_todays and _is_outgrown(file) and _deleted_clubs(file) == deleted:
            return file
    return unused()


def unused() -> Path:
    """A new name after all of today's, as whoever stops the server may want to restore those."""
    taken = settings.BACKUP_DIR.glob(f"daily-{date.today()}*.backup")
    return _named(max((_place(file)[1] for file in taken), default=0) + 1)


def spare(days_kept: int) -> list[Path]:
    """The backups to delete: those of days not kept, and those outdone by a later one that day."""
    files = ours()
    last_of_day = {_place(file)[0]: file for file in files}
    days = sorted(last_of_day)[-days_kept:]
    return [file for file in files if _place(file)[0] not in days] + [
        file
        for file in files[:-NEWEST_KEPT]
        if (day := _place(file)[0]) in days
        and file != last_of_day[day]
        and _is_outgrown(file)
        and _deleted_clubs(file) == _deleted_clubs(last_of_day[day])
    ]


def _deleted_clubs(file: Path) -> int:
    with suppress(sqlite3.DatabaseError), checksum.read_only(file) as backup:
        return len(backup.execute("SELECT 1 FROM clubs_club WHERE is_deleted").fetchall())
    return 0


def _is_outgrown(file: Path) -> bool:
    return all(_has_row_of(file, model, "DESC") for model in _DATED)


def prepare() -> None:
    """Make the folder. A chosen one's parent is not made, as it may be a disk that is missing."""
    folder, inside = settings.BACKUP_DIR, settings.DATA_DIR / "backups"
    is_usual = folder == paths.backup_dir().resolve()
    folder.mkdir(mode=0o700, parents=is_usual, exist_ok=True)
    if is_usual and folder != inside.resolve():
        for file in inside.glob(_PATTERN):
            if not (folder / file.name).exists():
                shutil.move(file, folder)
