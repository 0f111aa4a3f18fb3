"""Engine values to JSON and back. Stored tables and hands are in this form.

A field added later needs a default, so that what was stored before it still reads.
"""

import json
from functools import lru_cache
from typing import Any, TypeVar

from tables.engine.rules import rules_file
from tables.engine.rules.house import Rules

from .shapes import READERS, reader

T = TypeVar("T")


@lru_cache(maxsize=256)
def _rules_from(text: str) -> Rules:
    """Stored rules are spelled out, so any that do not name the second cut were played without."""
    return rules_file.unchecked({"second_cut": False} | json.loads(text))


READERS[Rules] = lambda data: _rules_from(json.dumps(data))


def plain(value: Any) -> Any:
    """One level of an engine value, for a JSON encoder's `default`."""
    return rules_file.to_dict(value) if type(value) is Rules else value.__dict__


_encoder = json.JSONEncoder(default=plain, separators=(",", ":"), check_circular=False)


def dumps(value: object) -> str:
    return _encoder.encode(value)


def read(kind: type[T], data: object) -> T:
    value: T = reader(kind)(data)
    return value


def loads(kind: type[T], text: str) -> T:
    return read(kind, json.loads(text))
