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
    if IS_CHECKOUT:
        return ASSETS / "data"
    from platformdirs import user_data_path

    return user_data_path("niuniu", appauthor=False)
