"""The data folder and the database's schema."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connections
from filelock import BaseFileLock, FileLock, Timeout

from common import internals
from common.errors import Refused

PAGES_IN_A_FLUSH = 1000


def try_lock() -> BaseFileLock | None:
    """The data folder's lock, held while the result is kept; None if a server holds it."""
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    _keep_database_private()
    held = FileLock(settings.DATA_DIR / "lock", thread_local=False)
    try:
        held.acquire(timeout=0)
    except Timeout:
        return None
    return held


def _keep_database_private() -> None:
    """Shut other users out of SQLite's files, which hold logins and hidden cards.

    A folder that someone else made may be open to all.
    """
    if connections["default"].vendor == "sqlite":
        database = Path(connections["default"].settings_dict["NAME"])
        if not database.exists():
            database.touch(mode=0o600)  # SQLite gives its other files the same mode.
        for file in database.parent.glob(f"{database.name}*"):
            with suppress(OSError):  # It is another user's, or this file system has no modes.
                file.chmod(file.stat().st_mode & 0o770)


def lock() -> BaseFileLock:
    if held := try_lock():
        return held
    raise Refused(
        "The data folder %(folder)s is in use by another server.", folder=settings.DATA_DIR
    )


def schema(alias: str = "default") -> tuple[bool, bool]:
    """Whether the database has been set up, and whether it is up to date."""
    applied, to_apply, unknown = internals.migration_counts(alias)
    if unknown:
        raise Refused(
            "This data was written by a newer version of Niu Niu Club. Upgrade to open it."
        )
    return bool(applied), not to_apply


def migrate(alias: str = "default") -> None:
    """Migrate with no copy made first. Data that people would miss goes by `upgrades.upgrade`."""
    if not schema(alias)[1]:
        call_command("migrate", database=alias, verbosity=0, interactive=False)


def require_current() -> None:
    is_set_up, is_current = schema()
    if not is_set_up:
        raise Refused("There is no data in %(folder)s yet.", folder=settings.DATA_DIR)
    if not is_current:
        raise Refused("This data is from an older version. Run “niuniu migrate” first.")


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent copy in one file, made while others write.

    It is flushed as it grows, or their commits would wait for the disk behind the whole of it.
    """
    target.touch(mode=0o600)
    with (
        target.open("r+b") as file,
        closing(sqlite3.connect(source)) as reader,
        closing(sqlite3.connect(target)) as writer,
    ):
        # Outside a transaction, the copy would start again after each of their commits.
        reader.executescript("BEGIN; SELECT 1 FROM sqlite_master")
        reader.backup(writer, pages=PAGES_IN_A_FLUSH, progress=lambda *_: os.fsync(file.fileno()))
        writer.execute("PRAGMA journal_mode=DELETE")
