"""The key that signs logins. It is made on first use and kept in the data folder."""

import os
import secrets
from pathlib import Path

from filelock import FileLock

FILENAME = "secret-key"


def read(folder: Path) -> str:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder / FILENAME).exists():
        with FileLock(folder / f"{FILENAME}.lock"):
            if not (folder / FILENAME).exists():
                write(folder, secrets.token_urlsafe(50))
    return find(folder) or ""


def find(folder: Path) -> str | None:
    file = folder / FILENAME
    return file.read_text().strip() if file.exists() else None


def write(folder: Path, key: str) -> None:
    draft = folder / f"{FILENAME}.new"
    with open(draft, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(folder / FILENAME)
