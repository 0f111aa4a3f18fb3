"""Making a backup, and restoring one.

A backup is a SQLite file whichever database it came from, so it also moves a club between them.

It carries the secret key too, without which every guest would lose their login, and so their chips.
"""

import os
import sqlite3
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.db import connection, transaction

from accounts.models import User
from common import internals, sql
from common.errors import Refused
from niuniu import secret_key

from . import checksum, data, sqlite_file

DRAFT_PREFIX = ".niuniu-draft-"
_FILE = "file"
_MADE_BY_MIGRATING = ("auth.Permission", "contenttypes.ContentType")


def backup(target: Path, *, is_for_upgrade: bool = False) -> None:
    """Write a checked backup to `target`.

    An upgrade's copy is of data that today's checks may not fit, so it is kept as it is.
    """
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=DRAFT_PREFIX) as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)
        if database := sqlite_file.in_use():
            data.copy_sqlite(database, draft)
        else:
            with internals.attached(_FILE, draft), sql.snapshot():
                _copy_rows("default", _FILE, internals.migrate_like_default(_FILE))
        if not is_for_upgrade:
            sqlite_file.scrub(draft)
        with closing(sqlite3.connect(draft)) as file, file:
            file.execute(f"DROP TABLE IF EXISTS {checksum.KEY_TABLE}")
            file.execute(f"CREATE TABLE {checksum.KEY_TABLE} (value TEXT)")
            file.execute(f"INSERT INTO {checksum.KEY_TABLE} VALUES (?)", [settings.SECRET_KEY])
            file.execute(f"PRAGMA application_id = {checksum.APPLICATION_ID}")
        checksum.seal(draft)
        if not (is_for_upgrade or is_sound(draft)):
            raise Refused("The backup failed its check. The database or the disk may be damaged.")
        draft.replace(target)


def is_sound(path: Path) -> bool:
    """Whether it is a whole and undamaged backup. It is only read."""
    if not checksum.is_whole(path):
        return False
    try:
        with checksum.read_only(path) as file:
            file.execute("SELECT 1 FROM clubs_transfer LIMIT 1")
            faults = file.execute("PRAGMA foreign_key_check").fetchone()
            return not faults and file.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return False


def restore(source: Path) -> bool:
    """Restore a backup. False if it had no secret key, without which everyone is signed out."""
    if not is_sound(source):
        raise Refused("%(file)s is not a backup of Niu Niu Club, or it is damaged.", file=source)
    if data.schema()[0] and User.objects.exists():
        raise Refused("There is data here already. Restore into an empty data folder or database.")
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        draft = Path(folder) / "draft"
        key = checksum.key_in(source) or secret_key.find(source.parent)
        _unpack(source, draft)
        with internals.attached(_FILE, draft):
            data.migrate(_FILE)
            if connection.vendor != "sqlite":
                data.migrate()
                _copy_rows(_FILE, "default", apps)
        if key:
            secret_key.write(settings.DATA_DIR, key)
        if connection.vendor == "sqlite":
            connection.close()
            os.replace(draft, connection.settings_dict["NAME"])
    return bool(key)


def _unpack(source: Path, draft: Path) -> None:
    data.copy_sqlite(source, draft)
    with closing(sqlite3.connect(draft)) as file:
        file.executescript(f"PRAGMA application_id = 0; DROP TABLE IF EXISTS {checksum.KEY_TABLE}")


def _copy_rows(source: str, target: str, registry: Apps) -> None:
    models = registry.get_models(include_auto_created=True)
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(using=target):
        for model in models:
            if model._meta.label in _MADE_BY_MIGRATING:
                model._base_manager.using(target).all().delete()
        for model in models:
            rows = model._base_manager.using(source).order_by("pk").iterator(chunk_size=500)
            while batch := list(islice(rows, 500)):
                model._base_manager.using(target).bulk_create(batch)
        internals.reset_sequences(target, models)
