"""Starting Django for a command that touches data."""

import os
import sqlite3
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError
from django.utils import translation

from common.errors import Refused

from . import speech
from .speech import BadInput
from .speech import gettext as _


@contextmanager
def django_for(arguments: Namespace) -> Iterator[None]:
    """Whatever goes wrong for a reason that the operator can mend comes out as one line."""
    if arguments.data_dir:
        os.environ["NIUNIU_DATA_DIR"] = arguments.data_dir
    os.environ["DJANGO_SETTINGS_MODULE"] = "niuniu.settings"
    try:
        django.setup()
    except (ImproperlyConfigured, ValueError) as error:
        raise BadInput(str(error)) from None
    translation.activate(speech.language())
    try:
        yield
    except Refused as refusal:
        raise BadInput(str(refusal)) from None
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise BadInput(_("The database cannot be used: %(reason)s") % {"reason": error}) from None


def migrate() -> None:
    from niuniu.runtime import data

    if kept := data.migrate():
        print(_("Upgraded the database. A copy from before is in %(file)s.") % {"file": kept})
