"""The few things that we need of Django and that it does not document.

Django is held to one feature release, and test_internals.py fails if any of these moves.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.transaction import mark_for_rollback_on_error
from django.http.request import split_domain_port, validate_host

__all__ = ["mark_for_rollback_on_error", "split_domain_port", "validate_host"]


def is_in_transaction() -> bool:
    """Whether an `atomic` block is open. Unlike `get_autocommit`, it opens no connection."""
    return connections["default"].in_atomic_block


@contextmanager
def deferred_transaction() -> Iterator[None]:
    """A transaction on SQLite that takes no lock as it begins."""
    connection: Any = connections["default"]
    connection.ensure_connection()
    mode, connection.transaction_mode = connection.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic():
            connection.transaction_mode = mode  # For what runs on its commit.
            yield
    finally:
        connection.transaction_mode = mode


def begin_afresh() -> None:
    """Swap SQLite's transaction for one that holds the write lock, unknown to `atomic`."""
    connection = connections["default"]
    with connection.wrap_database_errors:
        connection.connection.commit()
        connection.connection.execute("BEGIN IMMEDIATE")


@contextmanager
def attached(alias: str, sqlite_file: Path) -> Iterator[None]:
    config = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": sqlite_file}}
    connections.settings[alias] = connections.configure_settings(config)["default"]
    try:
        yield
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def reset_sequences(alias: str, tables: Sequence[type[models.Model]]) -> None:
    with connections[alias].cursor() as cursor:
        for statement in connections[alias].ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def migration_counts(alias: str) -> tuple[int, int, int]:
    """How many migrations are applied, how many are still to be, and how many are unknown here."""
    executor = MigrationExecutor(connections[alias])
    loader = executor.loader
    applied = loader.applied_migrations.keys()
    if unknown := applied - loader.disk_migrations.keys():
        return len(applied), 0, len(unknown)
    return len(applied), len(executor.migration_plan(loader.graph.leaf_nodes())), 0


def migrate_like_default(alias: str) -> Apps:
    """Give an empty database the schema that the real one has now. Returns the models for it."""
    applied = set(MigrationExecutor(connections["default"]).loader.applied_migrations)
    executor = MigrationExecutor(connections[alias])
    whole = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [step for step in whole if (step[0].app_label, step[0].name) in applied]
    return executor.migrate(None, plan).apps


def first_migrated_at() -> datetime:
    applied = MigrationRecorder(connections["default"]).migration_qs
    first: datetime = applied.earliest("applied").applied
    return first
