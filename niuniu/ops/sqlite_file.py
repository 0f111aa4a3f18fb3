"""Looking after SQLite's file: moving its log into it, and leaving no erased text in either.

Before 3.51.3, SQLite can lose pages if one connection commits, and so starts the write-ahead log
again, just as another begins a checkpoint (sqlite.org/wal.html#walresetbug). So no connection
checkpoints by itself, and ours runs while the write lock is held, when nobody can commit. The one
that SQLite makes on closing is safe too, since it is made only by the last connection.
"""

import logging
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path

from django.db import connection

from niuniu.sizes import WAL_BYTES

log = logging.getLogger(__name__)
LOOK_SECONDS = 0.25
LOOKS_BETWEEN_COUNTS = 8
_ONE_COMMIT_BYTES = 16 * 1024
_ERASURES = (
    "SELECT (SELECT count(*) FROM accounts_user WHERE kind = 'deleted')"
    " + (SELECT count(*) FROM clubs_club WHERE is_deleted)"
)
_HAS_CHORES = "SELECT count(*) FROM sqlite_master WHERE name = 'chores_chore'"


def in_use() -> Path | None:
    """The path of the SQLite database, or None on PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def _connect(file: Path) -> closing[sqlite3.Connection]:
    link = sqlite3.connect(f"{file.as_uri()}?mode=rw", timeout=20, isolation_level=None, uri=True)
    link.executescript("PRAGMA wal_autocheckpoint=0; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")
    return closing(link)


def _number(link: sqlite3.Connection, query: str) -> int:
    return int(link.execute(query).fetchone()[0])


def _erasures(link: sqlite3.Connection) -> int:
    """Count the erasures, negated while chores may still be erasing. An old file has no chores."""
    is_busy = _number(link, _HAS_CHORES) and _number(link, "SELECT count(*) FROM chores_chore")
    return _number(link, _ERASURES) * (-1 if is_busy else 1)


def _log_bytes(file: Path) -> int:
    try:
        return file.with_name(f"{file.name}-wal").stat().st_size
    except FileNotFoundError:
        return 0


def checkpoint(file: Path, kept_bytes: int = 0) -> bool:
    """Move the log into the file, and cut it to that size. False if a reader was in the way.

    SQLite's own TRUNCATE mode would not do: if it cannot get the write lock, it goes on without.
    """
    with _connect(file) as writer, _connect(file) as other:
        writer.execute(f"PRAGMA journal_size_limit={kept_bytes}")
        writer.execute("BEGIN IMMEDIATE")
        before = _log_bytes(file)
        other.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        writer.execute("COMMIT")
        # The first write after a whole checkpoint starts the log again, and cuts it.
        writer.execute(f"PRAGMA user_version={_number(writer, 'PRAGMA user_version')}")
        return _log_bytes(file) < max(before, _ONE_COMMIT_BYTES)


def scrub(file: Path) -> None:
    """Write the file anew if a person or a club has been erased since that was last done.

    `secure_delete` blanks a deleted row, but not a copy left behind when SQLite once moved it.
    This takes the write lock for its whole length, so it is never done to a file in play.
    """
    with _connect(file) as link:
        if (erasures := _erasures(link)) != _number(link, "PRAGMA user_version"):
            link.executescript(f"VACUUM; PRAGMA user_version={erasures}")


def tidy() -> None:
    """Scrub the SQLite file and empty its log. Call it only when nobody is playing."""
    if file := in_use():
        try:
            scrub(file)
            checkpoint(file)
        except sqlite3.Error as error:
            log.error("The database could not be tidied: %s", error)


def start_in_thread() -> None:
    if file := in_use():
        threading.Thread(target=_look_after, args=[file], name="checkpoint", daemon=True).start()


def _look_after(file: Path) -> None:
    """Keep moving the log into the file, whenever it grows large or something is erased.

    The log is emptied only after an erasure, since a commit into a growing file is slower.
    """
    erasures_cleared = 0
    while True:
        try:
            for _ in range(LOOKS_BETWEEN_COUNTS):
                time.sleep(LOOK_SECONDS)
                if _log_bytes(file) > WAL_BYTES:
                    checkpoint(file, WAL_BYTES)
            with _connect(file) as link:
                erasures = _erasures(link)
            if erasures != erasures_cleared and checkpoint(file):
                erasures_cleared = erasures
        except sqlite3.Error as error:
            log.warning("The database's log could not be moved into it: %s", error)
