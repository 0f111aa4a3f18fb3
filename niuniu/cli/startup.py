"""Starting Django for a command that touches data."""

import os
import sqlite3
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connections
from django.utils import translation

from common.errors import Refused
from niuniu import paths, terminal
from niuniu.terminal import BadInput
from niuniu.terminal import gettext as _


def data_dir(arguments: Namespace) -> Path:
    """Return the data folder, and set it for the settings and for any process that this starts."""
    if arguments.data_dir:
        os.environ["NIUNIU_DATA_DIR"] = arguments.data_dir
    return paths.data_dir()


@contextmanager
def django_for(arguments: Namespace) -> Iterator[None]:
    """Set Django up for a command, and turn errors that the operator can mend into one line."""
    data_dir(arguments)
    os.environ["DJANGO_SETTINGS_MODULE"] = "niuniu.settings"
    try:
        django.setup()
    except (ImproperlyConfigured, ValueError) as error:
        raise BadInput(str(error)) from None
    translation.activate(terminal.language())
    try:
        yield
    except Refused as refusal:
        raise BadInput(str(refusal)) from None
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise BadInput(_("The database cannot be used: %(reason)s") % {"reason": error}) from None
    finally:
        connections.close_all()


def migrate() -> None:
    from niuniu.ops import upgrades

    if kept := upgrades.upgrade():
        text = _("Upgraded the database. A copy from before is kept for a week in %(file)s.")
        print(text % {"file": kept})
