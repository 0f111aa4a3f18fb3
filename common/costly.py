"""The mark on pages that think hard. The server draws them in a process of their own."""

from collections.abc import Callable
from typing import TypeVar

from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., object])
_marked: set[Callable[..., object]] = set()


def costly(view: View) -> View:
    """It must be the outermost decorator, on a view that streams nothing and tells no table."""
    _marked.add(view)
    return view


def is_costly(path: str) -> bool:
    try:
        return resolve(path).func in _marked
    except Resolver404:
        return False
