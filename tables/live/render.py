"""Fragments: a macro of `tables/live.html` with the values to call it with."""

import json
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

from django.template import engines
from django.utils import translation
from markupsafe import Markup

Fragment = tuple[Hashable, ...]
"""The macro's name, then its arguments. Equal fragments give equal HTML."""


@cache
def _macros() -> Any:
    backend: Any = engines["jinja2"]
    return backend.env.get_template("tables/live.html").module


def html(fragment: tuple[Any, ...]) -> Markup:
    """In the active language."""
    name, *arguments = fragment
    return Markup(getattr(_macros(), name)(*arguments))


@lru_cache(maxsize=4096)
def as_json(language: str, fragment: Fragment) -> str:
    with translation.override(language):
        return json.dumps(html(fragment), ensure_ascii=False)
