"""The one reader of a whole number that a person has typed, in a form, file, flag or setting."""

import re
import unicodedata

_LONGEST = 20
_WHOLE = re.compile(r"([+-]?(?:\d{1,12}|[1-9]\d{0,2}(?:[, ]\d{3}){1,3}))(?:\.00?)?")


def whole_number(text: str) -> int | None:
    """Read `1000`, `1,000`, `1 000`, `１０００` or `1000.0`. None for `1.000` or `1,5`."""
    if len(text := text.strip()) > _LONGEST:
        return None
    found = _WHOLE.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-"))
    return int(re.sub("[, ]", "", found[1])) if found else None
