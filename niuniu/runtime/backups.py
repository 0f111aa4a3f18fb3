"""A backup is a SQLite file whichever database it came from, so it also moves a club between them.

It carries the secret key too, without which every guest would lose their login, and so their chips.
"""

import os
import sqlite3
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction

from accounts.models import User
from common import internals, sql
from common.errors import Refused
from niuniu import secret_key

from . import data, seal

DRAFT_PREFIX = ".niuniu-draft-"
_FILE = "file"
_KEY_TABLE = "niuniu_secret_key"


def backup(target: Path) -> None:
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=DRAFT_PREFIX) as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            data.copy_sqlite(Path(connection.settings_dict["NAME"]), draft)
        else:
            with internals.attached(_FILE, draft), sql.snapshot():
                data.migrate(_FILE)
                _copy_rows("default", _FILE)
        with closing(sqlite3.connect(draft)) as file, file:
            file.execute(f"CREATE TABLE {_KEY_TABLE} (value TEXT)")
            file.execute(f"INSERT INTO {_KEY_TABLE} VALUES (?)", [settings.SECRET_KEY])
            file.execute(f"PRAGMA application_id = {seal.APPLICATION_ID}")
        seal.seal(draft)
        if not is_sound(draft):
            raise Refused("The backup failed its check. The database or the disk may be damaged.")
        draft.replace(target)


def is_sound(path: Path) -> bool:
    """Whether it is a whole and undamaged backup. It is only read."""
    if not seal.is_whole(path):
        return False
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as file:
            file.execute("SELECT 1 FROM clubs_transfer LIMIT 1")
            faults = file.execute("PRAGMA foreign_key_check").fetchone()
            return not faults and file.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return False


def restore(source: Path) -> None:
    if not is_sound(source):
        raise Refused("%(file)s is not a backup of Niu Niu Club, or it is damaged.", file=source)
    if data.schema()[0] and User.objects.exists():
        raise Refused("There is data here already. Restore into an empty data folder or database.")
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        draft = Path(folder) / "draft"
        key = _unpack(source, draft)
        with internals.attached(_FILE, draft):
            data.migrate(_FILE)
            if connection.vendor != "sqlite":
                data.migrate()
                _copy_rows(_FILE, "default")
        if key:
            secret_key.write(settings.DATA_DIR, key)
        if connection.vendor == "sqlite":
            connection.close()
            os.replace(draft, connection.settings_dict["NAME"])


def _unpack(source: Path, draft: Path) -> str | None:
    """Copy a backup. Returns its secret key; a copy made by an upgrade has none."""
    data.copy_sqlite(source, draft)
    with closing(sqlite3.connect(draft)) as file, file:
        file.execute("PRAGMA application_id = 0")
        if not file.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [_KEY_TABLE]).fetchone():
            return None
        (key,) = file.execute(f"SELECT value FROM {_KEY_TABLE}").fetchone()
        file.execute(f"DROP TABLE {_KEY_TABLE}")
        return str(key)


def _copy_rows(source: str, target: str) -> None:
    models = apps.get_models(include_auto_created=True)
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(using=target):
        for made_by_migrating in Permission, ContentType:
            made_by_migrating.objects.using(target).all().delete()
        for model in models:
            rows = model._base_manager.using(source).order_by("pk").iterator(chunk_size=500)
            while batch := list(islice(rows, 500)):
                model._base_manager.using(target).bulk_create(batch)
        internals.reset_sequences(target, models)
