"""Newest-first lists that cost the same however long they grow: no counts and no offsets."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db import models
from django.http import HttpRequest

from .text import read_id

M = TypeVar("M", bound=models.Model)
PAGE_SIZE = 25


@dataclass(frozen=True)
class Page(Generic[M]):
    rows: list[M]
    older: int | None
    """The `before` of the next page, if there is one."""


def cursor(request: HttpRequest) -> int | None:
    return read_id(request.GET.get("before", ""))


def newest_first(rows: "models.QuerySet[M]", before: int | None, size: int = PAGE_SIZE) -> Page[M]:
    if before is not None:
        rows = rows.filter(pk__lt=before)
    found = list(rows.order_by("-pk")[: size + 1])
    return Page(found[:size], found[size - 1].pk if len(found) > size else None)


def in_batches(rows: "models.QuerySet[M]", size: int = 200) -> Iterator[list[M]]:
    """All the rows, oldest first, holding neither a cursor nor more than one batch."""
    last: Any = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:size]):
        yield batch
        last = batch[-1].pk
