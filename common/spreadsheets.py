"""Values as the cells of a CSV file, which a spreadsheet would otherwise reinterpret."""

import re
import unicodedata
from datetime import datetime
from functools import cache, lru_cache

from django.utils import dates, translation

from .text import without_marks

_LANGUAGES = ("en", "de", "es", "fr", "id", "it", "ms", "nl", "pt", "ru")
"""Whose months and days a spreadsheet is taken to know. Chinese writes them with numbers."""
_TRUTH = frozenset("true false wahr falsch vrai faux verdadero falso vero verdadeiro 真 假".split())  # noqa: SIM905
_BESIDE_NUMBERS = frozenset("a p am pm e t z st nd rd th de r s rm rp hk nt us usd eur cny".split())  # noqa: SIM905
_CHINESE_UNITS = re.compile("[上下]午|星期.|[年月日号號时時点點分秒元]")
_CHINESE_NUMBER = re.compile("[〇零一二三四五六七八九十]+(?=[年月日号號时時点點分秒])")
_ERROR = re.compile(r"#(n/a|[a-z/0_]+[!?])")


def cell(value: object) -> object:
    """A value as a CSV cell. Only text that would be run or altered, such as 007, gets a quote."""
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    text = without_marks(str(value))
    return f"'{text}" if _is_reinterpreted(text) else text


@lru_cache(maxsize=4096)
def _is_reinterpreted(text: str) -> bool:
    plain = unicodedata.normalize("NFKC", text).strip().lower()
    if (
        plain.startswith(("=", "+", "-", "−", "@", "'"))
        or plain in _TRUTH
        or _ERROR.fullmatch(plain)
    ):
        return True
    rest = _CHINESE_UNITS.sub(" ", _CHINESE_NUMBER.sub("1", plain))
    words = re.findall(r"[^\W\d_]+", rest)
    return bool(re.search(r"\d", rest)) and "#" not in rest and _value_words().issuperset(words)


@cache
def _value_words() -> frozenset[str]:
    """The words that make a date, a time or an amount, with only numbers and signs beside them."""
    names = [*dates.MONTHS.values(), *dates.MONTHS_3.values(), *dates.WEEKDAYS.values()]
    words = set(_BESIDE_NUMBERS)
    for language in _LANGUAGES:
        with translation.override(language):
            for name in (str(each).lower() for each in names):
                words.update(name[:length] for length in range(3, len(name) + 1))
    return frozenset(words)
