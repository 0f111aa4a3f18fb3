"""Text as editors and shells save it."""

import codecs
import io
from collections.abc import Iterator

from .errors import Illegal

_UNMARKED = ["utf-8", "gb18030"]


def decode_text(content: bytes) -> str:
    """What its byte-order mark says; else UTF-8; else a Chinese Windows code page."""
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=_UNMARKED)
    marked = text.detector.sniffed_encoding
    is_sure = text.original_encoding in ([marked] if marked else _UNMARKED)
    if content and (text.contains_replacement_characters or not is_sure):
        raise _unreadable()
    return text.unicode_markup or ""


def numbered_lines(stream: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, without reading the whole stream first."""
    lines: Iterator[str]
    if stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        lines = io.TextIOWrapper(stream, "utf-16")  # Its lines cannot be split as bytes.
    else:
        lines = (decode_text(line) for chunk in stream for line in chunk.splitlines())
    try:
        yield from ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())
    except UnicodeDecodeError:
        raise _unreadable() from None


def _unreadable() -> Illegal:
    return Illegal("This is not text in UTF-8, UTF-16 or GB 18030. Save it as UTF-8.")
