"""Bringing stored data up to date, with a copy to go back to for a week."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from . import backups, data, sqlite_file

KEPT_DAYS = 7


def _copy_made(ago: timedelta) -> Path:
    return settings.DATA_DIR / f"before-upgrade-{timezone.now() - ago:%Y%m%d-%H%M%S}.sqlite3"


def upgrade() -> Path | None:
    """Bring the database up to date. Returns the copy made first, if there was data to keep."""
    is_set_up, is_current = data.schema()
    kept = _copy_made(timedelta()) if is_set_up and not is_current else None
    if kept:
        backups.backup(kept, is_for_upgrade=True)
    if not is_current:
        data.migrate()
        sqlite_file.tidy()
    delete_old_copies()
    return kept


def delete_old_copies() -> None:
    """Delete the upgrades' copies a week after the latest, as they hold what was erased since."""
    copies = list(settings.DATA_DIR.glob("before-upgrade-????????-??????.sqlite3"))
    if copies and max(copies) < _copy_made(timedelta(days=KEPT_DAYS)):
        for copy in copies:
            copy.unlink(missing_ok=True)
