"""Users' text in any script, inside sentences of ours."""

import unicodedata


def isolated(text: str) -> str:
    """Right-to-left text, fenced in so that it cannot reorder the words and numbers around it.

    The first mark keeps a line that starts with it running from the left, as all of ours do.
    """
    directions = set() if text.isascii() else set(map(unicodedata.bidirectional, text))
    if not directions & {"R", "AL", "AN"} or "\u2069" in text:
        return text
    opening = "\u2066" if "L" in directions else "\u2067"
    return f"\u200e{opening}{text}\u2069"
