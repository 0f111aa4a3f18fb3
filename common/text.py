"""What people type: lines of text, and amounts."""

import re
import unicodedata

from .errors import Refused

# They would reorder the text around them, or make a name that shows as nothing.
_UNSEEN = re.compile(
    "[\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\u115f\u1160\u3164\uffa0]"
)
_AMOUNT = re.compile(r"[+-]?([0-9]{1,12}|[0-9]{1,3}([, ][0-9]{3}){1,3})")


def clean_line(text: str, most: int) -> str:
    """One line that both databases store and every page shows alike. It may be empty."""
    line = " ".join(_UNSEEN.sub("", unicodedata.normalize("NFC", text)).split())
    if len(line) > most:
        raise Refused("Use at most %(most)s characters.", most=most)
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in line):
        raise Refused("That text has a character that cannot be shown.")
    return line


def read_id(text: str) -> int | None:
    """An id from an address or a hidden field, if it is one that a database can hold."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else None


def read_amount(text: str) -> int:
    """A whole number, also as `1,000`, `1 000` or `１０００`."""
    plain = unicodedata.normalize("NFKC", text).strip()
    if not _AMOUNT.fullmatch(plain):
        raise Refused("Enter a whole number, like 1000.")
    return int(re.sub("[, ]", "", plain))
