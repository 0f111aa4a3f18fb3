"""The state of each room as this process last saw it, so that no text is parsed twice."""

from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache

from tables.engine import codec
from tables.engine.table.state import Table

MOST_ROOMS = 2000


@dataclass(frozen=True)
class State:
    room_id: int
    version: int
    revision: int
    text: str
    table: Table


_last_seen: LRUCache[int, State] = LRUCache(MOST_ROOMS)
_lock = Lock()


def last_seen(room_id: int) -> State | None:
    """It may be out of date, or have been rolled back."""
    with _lock:
        return _last_seen.get(room_id)


def parse(room_id: int, version: int, revision: int, text: str) -> State:
    seen = last_seen(room_id)
    table = seen.table if seen and seen.text == text else codec.loads(Table, text)
    return remember(State(room_id, version, revision, text, table))


def remember(state: State) -> State:
    with _lock:
        _last_seen[state.room_id] = state
    return state
