"""House rules as JSON: a preset, and any settings that differ from it."""

import json
from dataclasses import asdict, fields
from functools import lru_cache
from typing import Any, get_type_hints

import msgspec

from common.decoding import decode_text
from tables.engine.cards.classes import ALL_CLASSES
from tables.engine.errors import BadSetting, Illegal

from .house import Clocks, Rules
from .left_out import UNSTATED
from .limits import problems
from .tidy import tidied

FORMAT = 1
MOST_BYTES = 20_000
_TYPES = get_type_hints(Rules)


@lru_cache(maxsize=256)
def to_dict(rules: Rules) -> dict[str, Any]:
    """Every setting, spelled out. The result is shared: do not change it."""
    data = {field.name: getattr(rules, field.name) for field in fields(rules)}
    data["multipliers"] = dict(zip(ALL_CLASSES, rules.multipliers, strict=True))
    data["clocks"] = rules.clocks and asdict(rules.clocks)
    plain: dict[str, Any] = json.loads(json.dumps({"format": FORMAT, **data}))
    return plain


def from_dict(data: object) -> Rules:
    rules = unchecked(tidied(data))
    for problem in problems(rules):
        raise problem
    return rules


def from_bytes(content: bytes) -> Rules:
    if len(content) > MOST_BYTES:
        raise Illegal("This file is too large to be a rules file.")
    try:
        data = json.loads(text_of(content))
    except json.JSONDecodeError as error:
        raise Illegal(
            "This is not valid JSON (line %(line)s, column %(column)s).",
            line=error.lineno,
            column=error.colno,
        ) from None
    except (RecursionError, ValueError):
        data = None
    return from_dict(data)


def text_of(content: bytes) -> str:
    if (text := decode_text(content)) is None:
        raise Illegal("This is not text in UTF-8, UTF-16 or GB 18030. Save it as UTF-8.")
    return text


def unchecked(data: object) -> Rules:
    """Rules whose values have the right types, but may not work."""
    if not isinstance(data, dict):
        raise Illegal("A rules file holds one JSON object.")
    if data.get("format", FORMAT) != FORMAT:
        raise BadSetting("This version reads format %(format)s only.", "format", format=FORMAT)
    _refuse_unknown(data, {"format", *_TYPES})
    name = _typed("preset", data.get("preset", "four"), str)
    if name not in UNSTATED:
        raise BadSetting("Use one of: %(choices)s.", "preset", choices=", ".join(UNSTATED))
    unstated = UNSTATED[name]
    return Rules(
        **{key: _setting(key, data.get(key, usual), usual) for key, usual in unstated.items()}
    )


def _setting(key: str, value: object, unstated: Any) -> Any:
    if key == "multipliers":
        pays = _numbers(key, value, unstated)
        return tuple(pays[hand_class] for hand_class in ALL_CLASSES)
    if key == "clocks":
        return None if value is None else Clocks(**_numbers(key, value, unstated))
    typed = _typed(key, value, _TYPES[key])
    return tuple(sorted(set(typed))) if key == "bet_steps" else typed


def _numbers(key: str, given: object, defaults: dict[str, int]) -> dict[str, int]:
    if not isinstance(given, dict):
        raise BadSetting(
            "%(value)s is not a value that this setting takes.", key, value=_quoted(given)
        )
    _refuse_unknown(given, set(defaults), f"{key}.")
    return {name: _typed(f"{key}.{name}", n, int) for name, n in (defaults | given).items()}


def _refuse_unknown(data: dict[str, Any], known: set[str], prefix: str = "") -> None:
    for key in data:
        if key not in known:
            raise BadSetting("There is no such setting.", prefix + _quoted(key).strip('"'))


def _typed(key: str, value: object, kind: Any) -> Any:
    try:
        return msgspec.convert(value, kind)
    except ValueError:
        raise BadSetting(
            "%(value)s is not a value that this setting takes.", key, value=_quoted(value)
        ) from None


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)[:60]
