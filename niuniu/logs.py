"""Logs that an operator can read, and paste anywhere."""

import logging
import re
import time

_SECRETS = re.compile(
    r"(?<=/[rihdm]/)[\w-]{12,}"  # the token of a room, an invite, a shared hand or a way back in
    r"|(?<=/reset/key/)[\w-]+"
    r"|\b[0-9a-f]{64}\b"  # a seed or a secret
    r"|(?<=://)[^/\s@]*:[^/\s@]*(?=@)"  # a password in a URL
    r"|(?<=DETAIL: ).*"  # PostgreSQL quoting a row
)
REPEAT_SECONDS = 10
MOST_KINDS = 100
_NUMBERS = re.compile(r"[0-9a-f-]{36}|0x[0-9a-f]+|\d+")


class Redacting(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("…", super().format(record))


class Calm(logging.Filter):
    """A lasting fault is met again and again. Each kind of line is logged now and then.

    Lines are of one kind if they, and their errors, differ only in numbers and tokens.
    """

    def __init__(self) -> None:
        super().__init__()
        self._logged_at: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        now, kind = time.monotonic(), _kind_of(record)
        recent = {k: at for k, at in self._logged_at.items() if now - at < REPEAT_SECONDS}
        if kind in recent or len(recent) >= MOST_KINDS:
            return False
        self._logged_at = recent | {kind: now}
        return True


def _kind_of(record: logging.LogRecord) -> object:
    error_type, error, trace = record.exc_info or (None, None, None)
    while trace and trace.tb_next:
        trace = trace.tb_next
    raised_at = trace and (trace.tb_frame.f_code.co_filename, trace.tb_lineno)
    words = _NUMBERS.sub("", _SECRETS.sub("", f"{record.getMessage()} {error}"))
    return record.pathname, record.lineno, error_type, raised_at, words
