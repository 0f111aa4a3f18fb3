"""Logs that an operator can read, and paste anywhere."""

import logging
import re

_SECRETS = re.compile(
    r"(?<=/[rihdm]/)[\w-]{12,}"  # the token of a room, an invite, a shared hand or a way back in
    r"|(?<=/reset/key/)[\w-]+"
    r"|\b[0-9a-f]{64}\b"  # a seed or a secret
    r"|(?<=://)[^/\s@]*:[^/\s@]*(?=@)"  # a password in a URL
    r"|(?<=DETAIL: ).*"  # PostgreSQL quoting a row
)
REPEAT_SECONDS = 10


class Redacting(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("…", super().format(record))


class Calm(logging.Filter):
    """The sweep meets a lasting fault twice a second. Each kind of line is logged now and then."""

    def __init__(self) -> None:
        super().__init__()
        self._last: dict[tuple[str, int, object], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        kind = record.pathname, record.lineno, record.exc_info and record.exc_info[0]
        if record.created - self._last.get(kind, 0) < REPEAT_SECONDS:
            return False
        self._last[kind] = record.created
        return True
