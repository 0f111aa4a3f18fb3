"""The JSON of `engine.codec`, several times faster. The engine itself may not use a library."""

import orjson

from .engine import codec


def dumps(value: object) -> str:
    return orjson.dumps(value, codec.plain, orjson.OPT_PASSTHROUGH_DATACLASS).decode()
