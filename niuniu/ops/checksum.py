"""Tells a whole backup from a damaged one, and from a database in use.

A backup ends with the SHA-256 of all that comes before it, which SQLite does not read.

A mark in its header says so, or a file that had lost just that ending would pass for an older
backup. Those have no checksum, and can only be checked for their length.
"""

import hashlib
import os
import sqlite3
import struct
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

from django.core.exceptions import ImproperlyConfigured

from niuniu.terminal import gettext as _

APPLICATION_ID = int.from_bytes(b"NiuB")
KEY_TABLE = "niuniu_secret_key"
_HEADER = struct.Struct(">16sH10xI36xI")
"""SQLite's name, the size of a page, the number of pages, and the application's id."""
_WRITE_VERSION = 18


def seal(path: Path) -> None:
    with path.open("r+b") as file:
        file.write(_digest(file, path.stat().st_size))
        file.flush()
        os.fsync(file.fileno())


def is_whole(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(_HEADER.size).ljust(_HEADER.size)
        name, page_size, pages, application_id = _HEADER.unpack(header)
        length = pages * (2**16 if page_size == 1 else page_size)
        ending = path.stat().st_size - length
        if name != b"SQLite format 3\0" or ending not in (0, hashlib.sha256().digest_size):
            return False
        if not ending:
            return bool(application_id != APPLICATION_ID)
        return _digest(file, length) == file.read()


def read_only(path: Path) -> closing[sqlite3.Connection]:
    """Open an SQLite file to read, ignoring any log beside it and leaving no mark on it."""
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True))


def key_in(path: Path) -> str | None:
    with suppress(sqlite3.DatabaseError), read_only(path) as file:
        return str(file.execute(f"SELECT value FROM {KEY_TABLE}").fetchone()[0])
    return None


def refuse_as_database(path: Path) -> None:
    """Refuse a database file that is really a backup, copied over the database.

    Call it before SQLite opens the file, which would lay the old database's log over a backup. A
    database in use keeps a write-ahead log, and says so in its header. A backup does not.
    """
    try:
        with path.open("rb") as file:
            header = file.read(_HEADER.size)
    except OSError:
        return
    if len(header) < _HEADER.size or header[_WRITE_VERSION] != 1:
        return
    has_log = path.with_name(f"{path.name}-wal").exists()
    if has_log or _HEADER.unpack(header)[-1] == APPLICATION_ID or key_in(path):
        raise ImproperlyConfigured(
            _(
                "%(file)s is a backup that was copied over the database. Move it out of the data "
                "folder, and run “niuniu restore” on it."
            )
            % {"file": path}
        )


def _digest(file: BinaryIO, length: int) -> bytes:
    digest = hashlib.sha256()
    file.seek(0)
    for start in range(0, length, 2**20):
        digest.update(file.read(min(2**20, length - start)))
    return digest.digest()
