"""Plain SQL for the statements that run on every action or hand.

Building one of these through the ORM costs several times what running it does. They are
written in the SQL that SQLite and PostgreSQL share.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from functools import cache
from itertools import chain
from operator import add
from typing import Any

from django.db import connections, models, transaction

from . import internals

Row = tuple[Any, ...]
ROWS_PER_INSERT = 100
_MOMENT: "models.Field[Any, Any]" = models.DateTimeField()
_DAY: "models.Field[Any, Any]" = models.DateField()


def fetch(statement: str, *params: Any) -> list[Row]:
    with connections["default"].cursor() as cursor:
        cursor.execute(statement, params)
        return list(cursor.fetchall())


def execute(statement: str, *params: Any) -> int:
    """Run a statement, and return how many rows it changed."""
    with connections["default"].cursor() as cursor:
        cursor.execute(statement, params)
        return int(cursor.rowcount)


def execute_many(statement: str, rows: Sequence[Row]) -> None:
    if rows:
        with connections["default"].cursor() as cursor:
            cursor.executemany(statement, rows)


def insert(model: type[models.Model], columns: str, rows: Sequence[Row], ending: str = "") -> None:
    """Insert the rows, many to a statement. The columns are named with spaces between."""
    start, one_row = _insert_parts(model, columns)
    for first in range(0, len(rows), ROWS_PER_INSERT):
        some = rows[first : first + ROWS_PER_INSERT]
        execute(f"{start} {', '.join([one_row] * len(some))} {ending}", *chain.from_iterable(some))


@cache
def _insert_parts(model: type[models.Model], columns: str) -> tuple[str, str]:
    start = f"INSERT INTO {model._meta.db_table} ({_quoted(columns)}) VALUES"
    return start, f"({marks(len(columns.split()))})"


def add_to(model: type[models.Model], key: str, counts: str, rows: Iterable[Row]) -> None:
    """Insert each row, or add its counts to those of the row that has its key."""
    # PostgreSQL refuses a statement that names one key twice.
    merged: dict[Row, Row] = {}
    width = len(key.split())
    for row in rows:
        earlier = merged.get(row[:width])
        merged[row[:width]] = (
            (*row[:width], *map(add, earlier[width:], row[width:])) if earlier else row
        )
    name = model._meta.db_table
    sums = ", ".join(
        f'"{count}" = {name}."{count}" + excluded."{count}"' for count in counts.split()
    )
    ending = f"ON CONFLICT ({_quoted(key)}) DO UPDATE SET {sums}"
    insert(model, f"{key} {counts}", list(merged.values()), ending)


def _quoted(columns: str) -> str:
    return ", ".join(f'"{name}"' for name in columns.split())


def marks(count: int) -> str:
    return ", ".join(["%s"] * count)


def moment(value: datetime) -> Any:
    return _MOMENT.get_db_prep_value(value, connections["default"], prepared=True)


def day(value: date) -> Any:
    return _DAY.get_db_prep_value(value, connections["default"], prepared=True)


@cache
def locks_rows() -> bool:
    """Whether the database locks single rows. On SQLite a transaction holds the whole of it."""
    return connections["default"].vendor != "sqlite"


def for_update() -> str:
    return " FOR NO KEY UPDATE" if locks_rows() else ""


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it was at one instant, without holding up those who write."""
    if internals.is_in_transaction():
        yield
    elif locks_rows():
        with transaction.atomic():
            execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        with internals.deferred_transaction():
            yield


@contextmanager
def patient_transaction() -> Iterator[None]:
    """A transaction that takes SQLite's one write lock no sooner than its contents would.

    Hashing a password or waiting for a mail server inside it then holds up no table.
    """
    if internals.is_in_transaction() or locks_rows():
        with transaction.atomic():
            yield
        return
    has_lock = False

    def lock_to_write(run: Callable[..., Any], statement: str, *rest: Any) -> Any:
        nonlocal has_lock
        if not has_lock and not statement.startswith("SELECT"):
            # Nothing is written yet, so it can begin afresh. Upgrading instead would fail
            # whenever another writer had committed since its first read.
            internals.begin_afresh()
            has_lock = True
        return run(statement, *rest)

    with internals.deferred_transaction(), connections["default"].execute_wrapper(lock_to_write):
        yield
