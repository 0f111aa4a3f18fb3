"""Files that are streamed, however long they are. A view that gives a long one is `@costly`."""

import csv
import io
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from itertools import islice

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from . import internals, sql
from .spreadsheets import cell

LINES_PER_CHUNK = 200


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
    try:
        return "".join(islice(lines, LINES_PER_CHUNK))
    finally:
        _give_back_connection()


def _give_back_connection() -> None:
    """Return the connection to the pool that tables share, as a reader may linger over a chunk."""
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
