"""What people type: lines of text, and amounts."""

import re
import unicodedata

from .errors import Refused
from .numbers import whole_number

# They would reorder the text around them, or make a name that shows as nothing.
_UNSEEN = re.compile(
    "[\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\u115f\u1160\u3164\uffa0]"
)
# Joiners and selectors are kept, as emoji and some scripts need them, but alone they draw nothing.
_BLANK = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\ufff0-\ufffc"
    "\U0001d159\U000e0000-\U000e0fff]"
)
_LONGER_THAN_ANY_NAME = 1000
_SPOKEN_DIGITS = str.maketrans("〇零一幺二三四五六七八九", "001123456789")


def clean_line(text: str, most: int) -> str:
    """One line that both databases store and every page shows alike. It may be empty."""
    line = " ".join(_UNSEEN.sub("", text).split())
    # Normalising takes time by the square of a run of accents, and joins at most four into one.
    if len(line) > 4 * most or len(line := unicodedata.normalize("NFC", line)) > most:
        raise Refused("Use at most %(most)s characters.", most=most)
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in line):
        raise Refused("That text has a character that cannot be shown.")
    return line


def as_drawn(text: str) -> str:
    """A key that is equal for names that look alike: it has no case, width, spaces or blanks."""
    plain = unicodedata.normalize("NFKC", text[:_LONGER_THAN_ANY_NAME])
    folded = _BLANK.sub("", _UNSEEN.sub("", plain.casefold()))
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


def draws_something(text: str) -> bool:
    """Whether the text shows anything. Accents with no letter under them do not count."""
    return any(not unicodedata.category(each).startswith("M") for each in as_drawn(text))


def without_marks(text: str) -> str:
    return _UNSEEN.sub("", text)


def read_code(text: str) -> str:
    """A code without its spacing, however it was typed or dictated. A letter stays, to spoil it."""
    plain = unicodedata.normalize("NFKC", text[:100]).translate(_SPOKEN_DIGITS)
    return "".join(re.findall("[0-9A-Z]", plain.upper()))


def in_groups(code: str, size: int) -> str:
    return " ".join(code[start : start + size] for start in range(0, len(code), size))


def read_id(text: str) -> int | None:
    """An id from an address or a hidden field, if it is one that a database can hold."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else None


def read_amount(text: str) -> int:
    if (amount := whole_number(text)) is None:
        raise Refused("Enter a whole number, like 1000.")
    return amount


def clean_lines(text: str, most: int) -> str:
    """Like `clean_line`, but line breaks stay, with at most one empty line in a row."""
    if len("".join(text.split())) > 4 * most:
        raise Refused("Use at most %(most)s characters.", most=most)
    lines = "\n".join(clean_line(line, most) for line in text.splitlines())
    kept = re.sub("\n{3,}", "\n\n", lines).strip()
    if len(kept) > most:
        raise Refused("Use at most %(most)s characters.", most=most)
    return kept
