"""The JSON of `engine.codec`, several times faster. The engine itself may not use a library."""

from functools import lru_cache
from typing import Any

import orjson

from tables.engine.hand.state import Hand
from tables.engine.rules.house import Rules
from tables.engine.table.state import Table

from .engine import codec


def dumps(value: object) -> str:
    return orjson.dumps(value, codec.plain, orjson.OPT_PASSTHROUGH_DATACLASS).decode()


def stored(value: Table | Hand) -> str:
    """The same as `dumps`. Only the rules have a form of their own, and orjson does the rest."""
    fields = _fields(value)
    if isinstance(value, Table) and value.hand:
        fields["hand"] = _fields(value.hand)
    return orjson.dumps(fields).decode()


def _fields(value: Table | Hand) -> dict[str, Any]:
    return vars(value) | {"rules": _rules(value.rules)}


@lru_cache(maxsize=256)
def _rules(rules: Rules) -> orjson.Fragment:
    return orjson.Fragment(dumps(rules))
