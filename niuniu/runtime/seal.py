"""A backup ends with the SHA-256 of all that comes before it, which SQLite does not read.

A mark in its header says so, or a file that had lost just that ending would pass for an older
backup. Those have no checksum, and can only be checked for their length.
"""

import hashlib
import os
import struct
from pathlib import Path
from typing import BinaryIO

APPLICATION_ID = int.from_bytes(b"NiuB")
_HEADER = struct.Struct(">16sH10xI36xI")
"""SQLite's name, the size of a page, the number of pages, and the application's id."""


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


def _digest(file: BinaryIO, length: int) -> bytes:
    digest = hashlib.sha256()
    file.seek(0)
    for start in range(0, length, 2**20):
        digest.update(file.read(min(2**20, length - start)))
    return digest.digest()
