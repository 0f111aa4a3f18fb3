"""Turns a file's bytes into text, as editors and shells save it."""

from math import inf

_ENCODINGS = ["utf_16", "utf_8", "gb18030"]


def decode_text(content: bytes) -> str | None:
    """The text in the first encoding that fits, or None. UTF-16 needs its byte-order mark.

    The library's own choice would go by what looks like prose, which `10♥️` does not.
    """
    from charset_normalizer import from_bytes  # Slow to import, and most commands read no file.

    fits = from_bytes(content, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    first = min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding), default=None)
    return None if first is None else str(first)
