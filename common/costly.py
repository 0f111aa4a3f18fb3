"""The mark on pages and downloads that can take long. The server draws them in the pool."""

from collections.abc import Callable
from typing import TypeVar

from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., object])
_marked: set[Callable[..., object]] = set()


def costly(view: View) -> View:
    """Mark a view to be drawn in the pool.

    It must be the outermost decorator, on a view that tells no table and counts no rate limit.
    """
    _marked.add(view)
    return view


def is_costly(path: str) -> bool:
    try:
        return resolve(path).func in _marked
    except Resolver404:
        return False
