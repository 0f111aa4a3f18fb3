"""Where things are, in a checkout and in an installed wheel."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
IS_CHECKOUT = not (_PACKAGE / "templates").is_dir()
ASSETS = _PACKAGE.parent if IS_CHECKOUT else _PACKAGE
"""Holds `templates`, `static` and `locale`."""


def data_dir() -> Path:
    if chosen := os.environ.get("NIUNIU_DATA_DIR"):
        return Path(chosen).expanduser().resolve()
    return ASSETS / "data" if IS_CHECKOUT else _users_folder()


def backup_dir() -> Path:
    """The usual folder for backups: never in a checkout, where `git clean` would take them."""
    is_inside = IS_CHECKOUT and data_dir().is_relative_to(ASSETS)
    return (_users_folder() if is_inside else data_dir()) / "backups"


def _users_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("niuniu", appauthor=False)
