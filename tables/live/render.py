"""Fragments: a macro of `tables/live.html` with the values to call it with."""

from collections.abc import Hashable
from functools import cache, lru_cache, partial
from typing import Any

from django.template import engines
from django.utils import translation
from markupsafe import Markup

from tables.engine.codec import dumps

Fragment = tuple[Hashable, ...]
"""The macro's name, then its arguments. Equal fragments give equal HTML."""


Fragments = dict[str, Fragment]
"""By the id of the element that each fills."""


def differing(new: Fragments, old: Fragments) -> Fragments:
    return {name: fragment for name, fragment in new.items() if old.get(name) != fragment}


@cache
def _macros(language: str) -> Any:
    """`part(name, …)` renders a piece that recurs within fragments, such as a card, only once."""
    backend: Any = engines["jinja2"]
    template = backend.env.get_template("tables/live.html")
    part = lru_cache(maxsize=2048)(partial(_render, language))
    return template.make_module({"part": part, "known_card": partial(part, "one_card")})


def _render(language: str, name: Any, *arguments: Any) -> Markup:
    return Markup(getattr(_macros(language), name)(*arguments))


def html(fragment: tuple[Any, ...]) -> Markup:
    """In the active language."""
    return _render(translation.get_language(), *fragment)


def as_json(language: str, fragments: Fragments) -> list[str]:
    """The members of a JSON object, from ids to HTML."""
    return [f'"{name}":{_as_json(language, fragment)}' for name, fragment in fragments.items()]


@lru_cache(maxsize=4096)
def _as_json(language: str, fragment: Fragment) -> str:
    # Everything else on the event loop sets its own language before it translates.
    translation.activate(language)
    return dumps(str(_render(language, *fragment)))
