"""The triggers by which the database itself refuses to change or delete a transfer.

SQLite drops a table's triggers whenever a migration rebuilds it, so such a migration must end
by running `install` again.
"""

from typing import Any

_MESSAGE = "a transfer cannot be changed or deleted"
_INSTALL = {
    "sqlite": [
        f"CREATE TRIGGER IF NOT EXISTS transfer_no_{verb} BEFORE {verb} ON clubs_transfer "
        f"BEGIN SELECT RAISE(ABORT, '{_MESSAGE}'); END"
        for verb in ("update", "delete")
    ],
    "postgresql": [
        "CREATE OR REPLACE FUNCTION transfer_is_final() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{_MESSAGE}'; END $$",
        "CREATE OR REPLACE TRIGGER transfer_is_final BEFORE UPDATE OR DELETE OR TRUNCATE "
        "ON clubs_transfer EXECUTE FUNCTION transfer_is_final()",
    ],
}
_REMOVE = {
    "sqlite": [f"DROP TRIGGER IF EXISTS transfer_no_{verb}" for verb in ("update", "delete")],
    "postgresql": ["DROP FUNCTION IF EXISTS transfer_is_final CASCADE"],
}


def install(connection: Any) -> None:
    _run(connection, _INSTALL)


def remove(connection: Any) -> None:
    _run(connection, _REMOVE)


def _run(connection: Any, statements: dict[str, list[str]]) -> None:
    with connection.cursor() as cursor:
        for statement in statements[connection.vendor]:
            cursor.execute(statement)
