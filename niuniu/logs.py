"""Logs that an operator can read, and paste anywhere."""

import logging
import re
import time
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from django.apps import apps
from django.urls import get_resolver

_PATH = re.compile(
    r"""((?<![\w./<])(?!(?<=:)//)|://[^/\s'"]*)(/[^\s'"<>]+?)(?=[:.,)]*(?:[\s'"<>]|$))"""
)
"""By itself or after a host, and without the punctuation that follows it."""
_SECRETS = re.compile(
    r"(?<![\w-])(?=[\w-]*[A-Z])(?![A-Z_]{22}|(?:[A-Z][a-z]{2,})+\b)[\w-]{22}(?![\w-])"  # a token
    r"|\b[0-9a-f]{64}\b"  # a seed or a secret
    r"|(?<=/)[0-9]{9,}"  # a code in an address
    r"|(?<=://)[^/\s@]*:[^/\s@]*(?=@)"  # a password in a URL
    r"|(?<=DETAIL: ).*",  # PostgreSQL quoting a row
    re.ASCII,
)
REPEAT_SECONDS = 10
MOST_KINDS = 100
_NUMBERS = re.compile(r"[0-9a-f-]{36}|0x[0-9a-f]+|\d+")


class Redacting(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record))


def redacted(text: str) -> str:
    """The text with its secrets hidden.

    An address keeps only the words that the routes spell out, so a new route needs no entry.
    """
    plain = re.sub("(?i)%(25)?2f", "/", _SECRETS.sub("…", text))
    return _SECRETS.sub("…", _PATH.sub(lambda found: found[1] + _shown(found), plain))


def _shown(found: re.Match[str]) -> str:
    words = _route_words() if apps.ready else frozenset()
    path, has_query, _query = found[2].partition("?")
    parts = path.split("/")
    if not (found[1] or has_query or parts[1] in words) and parts[1] in _top_folders():
        return path
    return "/".join(part if part in words or not part else "…" for part in parts)


@cache
def _top_folders() -> frozenset[str]:
    """The names in the root folder. A path that starts with one is a file's, as in a traceback."""
    return frozenset(folder.name for folder in Path("/").iterdir())


@cache
def _route_words() -> frozenset[str]:
    try:
        return frozenset(("ws", "static", *_words_in(get_resolver().url_patterns)))
    except Exception:  # The line being logged may be about just that.
        return frozenset()


def _words_in(patterns: Iterable[Any]) -> Iterator[str]:
    for each in patterns:
        yield from str(each.pattern).strip("^$").split("/")
        yield from _words_in(getattr(each, "url_patterns", ()))


class FewerRepeats(logging.Filter):
    """Logs each kind of line only now and then.

    A lasting fault is met again and again. Lines are of one kind if they, and their errors, differ
    only in numbers and tokens.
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
    words = _NUMBERS.sub("", redacted(f"{record.getMessage()} {error}"))
    return record.pathname, record.lineno, error_type, raised_at, words
