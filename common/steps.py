"""The parts of the lists that say how a person is merged or erased.

The lists name rows of every app, so they stand above them all, in the module that the setting
`PERSON_STEPS` names. A column is written `app.Model.field`.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Literal, NamedTuple

from django.apps import apps
from django.conf import settings
from django.db.models import Model, QuerySet

List = Literal["LOCK", "MERGE_USERS", "MERGE_MEMBERS", "ERASE_USER", "ERASE_MEMBER"]


class Step(NamedTuple):
    work: Callable[..., object]
    """It is given the one who goes, and in a merge then the one who is kept."""
    columns: tuple[str, ...]
    """Those that it deals with, of all that point at such a person."""


def run(name: List, *people: Model) -> None:
    """Run the named list of steps. Call it inside a transaction: any step may raise Refused."""
    for step in getattr(import_module(settings.PERSON_STEPS), name):
        step.work(*people)


def call(work: Callable[..., object], *columns: str) -> Step:
    return Step(work, columns)


def move(column: str) -> Step:
    """A step that passes this column's rows to the one who is kept."""
    field = column.rpartition(".")[2]
    return call(lambda old, kept: rows_of(old, column).update(**{field: kept}), column)


def delete(column: str) -> Step:
    return call(lambda old, *_kept: rows_of(old, column).delete(), column)


def keep(*columns: str) -> Step:
    """A step that leaves these columns' rows as they are."""
    return call(lambda *_people: None, *columns)


def rows_of(person: Model, column: str) -> QuerySet[Any]:
    model, _dot, field = column.rpartition(".")
    rows: QuerySet[Any] = apps.get_model(model)._base_manager.filter(**{field: person})
    return rows
