"""The backup that is made by itself, once in each day on which the server runs."""

import logging
import shutil
import subprocess
import sys
import threading
import time
from datetime import date
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from common import sql
from common.errors import Refused

from . import backups

log = logging.getLogger(__name__)
LOOK_SECONDS = 60
RETRY_SECONDS = 3600
SPARE_BYTES = 100 * 2**20
"""What must be left for the game itself."""


def made() -> list[Path]:
    """The oldest comes first."""
    return sorted(settings.BACKUP_DIR.glob("daily-????-??-??.backup"))


def _todays() -> Path:
    return settings.BACKUP_DIR / f"daily-{date.today()}.backup"


def database_bytes() -> int:
    if connection.vendor == "sqlite":
        return Path(connection.settings_dict["NAME"]).stat().st_size
    return int(sql.fetch("SELECT pg_database_size(current_database())")[0][0])


def back_up() -> Path:
    """An older one is deleted only once today's has passed its check."""
    folder, target = settings.BACKUP_DIR, _todays()
    folder.mkdir(mode=0o700, exist_ok=True)
    for draft in folder.glob(f"{backups.DRAFT_PREFIX}*"):
        if abs(time.time() - draft.stat().st_mtime) > RETRY_SECONDS:  # It was cut off.
            shutil.rmtree(draft)
    if shutil.disk_usage(folder).free < database_bytes() + SPARE_BYTES:
        raise Refused("There is too little room in %(folder)s for a backup.", folder=folder)
    SessionStore.clear_expired()
    backups.backup(target)
    if settings.BACKUPS_KEPT:
        newest_first = [file for file in reversed(made()) if file != target]
        for file in newest_first[settings.BACKUPS_KEPT - 1 :]:
            file.unlink()
    return target


def back_up_if_due() -> bool:
    """False if it failed. It is a process of its own, so that no table waits for it."""
    if _todays().exists():
        return True
    command = [sys.executable, "-P", "-m", "niuniu", "backup", "--data-dir", str(settings.DATA_DIR)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        log.error("The daily backup failed, and is tried again in an hour. %s", done.stderr.strip())
    return not done.returncode


def start_in_thread() -> None:
    def keep_looking() -> None:
        seconds = LOOK_SECONDS
        while True:
            time.sleep(seconds)
            try:
                seconds = LOOK_SECONDS if back_up_if_due() else RETRY_SECONDS
            except OSError as error:
                log.error("The daily backup could not be started: %s", error)
                seconds = RETRY_SECONDS

    if settings.BACKUPS_KEPT:
        threading.Thread(target=keep_looking, name="backup", daemon=True).start()
