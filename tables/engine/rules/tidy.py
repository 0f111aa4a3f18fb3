"""A rules file as a person writes it: `"Classic"`, `" pass on "`, `"5"` and `5.0` are plain."""

import re
import unicodedata
from typing import Any

from common.numbers import whole_number
from tables.engine.errors import BadSetting

_LONGEST_WORD = 100
_WORDS = {"true": True, "false": False, "null": None}


def tidied(value: Any, depth: int = 2) -> Any:
    """Put a loosely written value in its standard form.

    Whatever is not plain is left as it is, to be refused in the writer's own words.
    """
    if isinstance(value, dict) and depth:
        return _tidied_settings(value, depth)
    if isinstance(value, list) and depth:
        return [tidied(each, depth - 1) for each in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return value
    if (number := whole_number(value)) is not None:
        return number
    return _WORDS.get(word := _word(value), word)


def _tidied_settings(settings: dict[str, Any], depth: int) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for key, value in settings.items():
        if (name := _word(key)) in tidy:
            raise BadSetting("This setting is given twice.", name)
        tidy[name] = tidied(value, depth - 1)
    return tidy


def _word(text: str) -> str:
    if len(text) > _LONGEST_WORD:
        return text
    word = re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", text).strip().lower())
    return word if re.fullmatch("[a-z][a-z0-9_]*", word) else text
