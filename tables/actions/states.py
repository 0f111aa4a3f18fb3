"""Stored tables as engine values, without parsing the same text twice."""

import orjson

from tables.engine import codec
from tables.engine.table import Table

MOST_ROOMS = 2000
_latest: dict[int, tuple[str, Table]] = {}


def dumps(value: object) -> str:
    """What `codec.dumps` gives, several times faster."""
    return orjson.dumps(value, codec.plain, orjson.OPT_PASSTHROUGH_DATACLASS).decode()


def parse(room_id: int, state: str) -> Table:
    """Looked up by the text itself, so it cannot be stale, whoever wrote or rolled back since."""
    text, table = _latest.get(room_id, ("", None))
    return (
        table
        if table and text == state
        else _remember(room_id, state, codec.read(Table, orjson.loads(state)))
    )


def serialise(room_id: int, table: Table) -> str:
    state = dumps(table)
    _remember(room_id, state, table)
    return state


def _remember(room_id: int, state: str, table: Table) -> Table:
    if len(_latest) >= MOST_ROOMS:
        _latest.clear()
    _latest[room_id] = state, table
    return table
