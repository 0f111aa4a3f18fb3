"""Plain SQL for the statements that run on every action or hand.

Building one of these through the ORM costs several times what running it does. They are
written in the SQL that SQLite and PostgreSQL share.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from functools import cache
from typing import Any

from django.db import connections, models, transaction

Row = tuple[Any, ...]


def fetch(statement: str, *params: Any) -> list[Row]:
    with connections["default"].cursor() as cursor:
        cursor.execute(statement, params)
        return list(cursor.fetchall())


def execute(statement: str, *params: Any) -> None:
    with connections["default"].cursor() as cursor:
        cursor.execute(statement, params)


def execute_many(statement: str, rows: Sequence[Row]) -> None:
    if rows:
        with connections["default"].cursor() as cursor:
            cursor.executemany(statement, rows)


@cache
def insert(model: type[models.Model], columns: str) -> str:
    """An INSERT for the columns, which are named with spaces between."""
    names = [f'"{name}"' for name in columns.split()]
    return f"INSERT INTO {model._meta.db_table} ({', '.join(names)}) VALUES ({marks(len(names))})"


@cache
def add_to(model: type[models.Model], key: str, counts: str) -> str:
    """An INSERT that adds to the counts of a row that is already there."""
    table = model._meta.db_table
    unique = ", ".join(f'"{name}"' for name in key.split())
    sums = ", ".join(f'"{name}" = {table}."{name}" + excluded."{name}"' for name in counts.split())
    return f"{insert(model, f'{key} {counts}')} ON CONFLICT ({unique}) DO UPDATE SET {sums}"


def marks(count: int) -> str:
    return ", ".join(["%s"] * count)


def moment(value: datetime) -> Any:
    return connections["default"].ops.adapt_datetimefield_value(value)


def day(value: date) -> Any:
    return connections["default"].ops.adapt_datefield_value(value)


@cache
def locks_rows() -> bool:
    """False on SQLite, where a transaction holds the whole database from its start."""
    return connections["default"].features.has_select_for_update


def for_update() -> str:
    return " FOR NO KEY UPDATE" if locks_rows() else ""


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it was at one instant, without holding up those who write."""
    connection: Any = connections["default"]
    if connection.in_atomic_block:
        yield
    elif locks_rows():
        with transaction.atomic():
            execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        connection.ensure_connection()
        mode, connection.transaction_mode = connection.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            connection.transaction_mode = mode
