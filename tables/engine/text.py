"""Text as editors and shells save it."""

import codecs
import io
from collections.abc import Iterator

_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def decode_text(content: bytes) -> str:
    """UTF-8 or UTF-16, with or without a mark; failing those, a Chinese Windows code page."""
    if content.startswith(_UTF_16_MARKS):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("gb18030", errors="replace")


def numbered_lines(stream: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, without reading the whole stream first."""
    lines: Iterator[str]
    if stream.peek(2).startswith(_UTF_16_MARKS):
        lines = io.TextIOWrapper(stream, "utf-16", errors="replace")
    else:
        lines = (decode_text(line) for chunk in stream for line in chunk.splitlines())
    return ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())
