"""A room's stored table: reading it, swapping it, and how this process last saw it."""

from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from common import internals, sql
from tables.engine import codec
from tables.engine.table.state import Table
from tables.models.room import new_write_token

MOST_ROOMS = 2000
_READ = "SELECT id, club_id, version, revision, write_token, state FROM tables_room WHERE id = %s"
_SWAP = (
    "UPDATE tables_room SET version = %s, revision = %s, write_token = %s, state = %s, due_at = %s "
    "WHERE id = %s AND version = %s AND write_token = %s"
)


class State(NamedTuple):
    room_id: int
    club_id: int
    version: int
    revision: int
    write_token: int
    text: str
    table: Table

    @property
    def row(self) -> sql.Row:
        """What is broadcast, and what `parse` takes."""
        return self[:-1]


_last_seen: LRUCache[int, State] = LRUCache(MOST_ROOMS)
_lock = Lock()


def last_seen(room_id: int) -> State | None:
    """The room's state as this process last saw it, which may be out of date or rolled back."""
    with _lock:
        return _last_seen.get(room_id)


def remember(state: State) -> State:
    with _lock:
        _last_seen[state.room_id] = state
    return state


def read_and_lock(room_id: int) -> State:
    (row,) = sql.fetch(_READ + sql.for_update(), room_id)
    return remember(State._make((*row, table_in(room_id, row[-1]))))


def parse(row: sql.Row) -> State:
    """The state in a broadcast row, remembered unless this process has seen a later one."""
    seen = last_seen(row[0])
    if seen and seen.row == tuple(row):
        return seen
    state = State._make((*row, codec.loads(Table, row[-1])))
    return state if seen and seen.version > state.version else remember(state)


def table_in(room_id: int, text: str) -> Table:
    seen = last_seen(room_id)
    return seen.table if seen and seen.text == text else codec.loads(Table, text)


def swap(before: State, table: Table, revision: int) -> State | None:
    """Store the table, or return None if the room is no longer as it was `before`."""
    new = before.version + 1, revision, new_write_token(), codec.dumps(table)
    with internals.mark_for_rollback_on_error():
        if sql.execute(
            _SWAP, *new, table.due_at, before.room_id, before.version, before.write_token
        ):
            return remember(State(before.room_id, before.club_id, *new, table))
    return None
