"""Files that are streamed, however long they are."""

import csv
import io
import threading
import time
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from itertools import islice

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from . import internals, sql
from .spreadsheets import cell

LINES_PER_CHUNK = 200
TURN_SECONDS = 0.003
"""A download works for this long, and then leaves the interpreter to the tables for as long."""
_at_work = threading.Semaphore(2)
"""However many downloads there are, this many use the database and the processor at once."""


def as_file(filename: str) -> dict[str, str]:
    """The header that has a browser save a response."""
    return {"Content-Disposition": content_disposition_header(True, filename) or ""}


def download(lines: Iterator[str], content_type: str, filename: str) -> StreamingHttpResponse:
    # Under ASGI, Django reads a plain iterator to its end before it sends anything.
    async def chunks() -> AsyncIterator[str]:
        while chunk := await sync_to_async(_next_chunk)(lines):
            yield chunk

    _give_back_connection()
    return StreamingHttpResponse(
        chunks(), f"{content_type}; charset=utf-8", headers=as_file(filename)
    )


def _next_chunk(lines: Iterator[str]) -> str:
    with _at_work:
        try:
            return "".join(_in_turns(islice(lines, LINES_PER_CHUNK)))
        finally:
            _give_back_connection()


def _in_turns(lines: Iterator[str]) -> Iterator[str]:
    began_at = time.monotonic()
    for line in lines:
        yield line
        if time.monotonic() - began_at > TURN_SECONDS:
            time.sleep(TURN_SECONDS)
            began_at = time.monotonic()


def _give_back_connection() -> None:
    """A reader may take any time over a chunk, and tables draw on the same pool."""
    if sql.locks_rows() and not internals.is_in_transaction():
        connection.close()


def csv_download(
    header: Sequence[str], rows: Iterable[Sequence[object]], filename: str
) -> StreamingHttpResponse:
    def lines() -> Iterator[str]:
        yield "\ufeff" + _csv_line(header)  # Without the mark, Excel misreads Chinese.
        yield from map(_csv_line, rows)

    return download(lines(), "text/csv", filename)


def _csv_line(row: Sequence[object]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(cell, row))
    return line.getvalue()
