"""Reads JSON values into typed ones, as their annotations describe them."""

from collections.abc import Callable
from dataclasses import is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from tables.engine.cards.card import FULL_DECK, Card

Reader = Callable[[Any], Any]
_CARDS = {str(card): card for card in FULL_DECK}


def _card(value: object) -> Card:
    if not isinstance(value, str) or value not in _CARDS:
        raise ValueError("not a card")
    return _CARDS[value]


READERS: dict[Any, Reader] = {Card: _card}


def reader(kind: Any) -> Reader:
    """A function that makes a `kind` from JSON, or raises ValueError. It never coerces."""
    if kind not in READERS:
        READERS[kind] = _build(kind)
    return READERS[kind]


def _build(kind: Any) -> Reader:
    if get_origin(kind) is tuple:
        item, as_list = reader(get_args(kind)[0]), _exactly(list)
        return lambda value: tuple(map(item, as_list(value)))
    if get_origin(kind) in (UnionType, Union):
        return _union(get_args(kind))
    if is_dataclass(kind):
        return _record(kind)
    if issubclass(kind, Enum):
        enum: Reader = kind
        return enum
    return _exactly(float, int) if kind is float else _exactly(kind)


def _exactly(*kinds: type) -> Reader:
    def read(value: object) -> object:
        if type(value) not in kinds:
            raise ValueError(f"not a {kinds[0].__name__}")
        return value

    return read


def _union(options: tuple[Any, ...]) -> Reader:
    if NoneType in options:
        (other,) = (reader(option) for option in options if option is not NoneType)
        return lambda value: None if value is None else other(value)
    by_type = {option.type: reader(option) for option in options}

    def read(value: Any) -> object:
        try:
            return by_type[value["type"]](value)
        except (KeyError, TypeError):
            raise ValueError("unknown type") from None

    return read


def _record(kind: Any) -> Reader:
    parts = {name: reader(hint) for name, hint in get_type_hints(kind).items()}

    def read(value: Any) -> object:
        try:
            return kind(**{name: parts[name](v) for name, v in value.items() if name in parts})
        except (AttributeError, TypeError):
            raise ValueError(f"not a {kind.__name__}") from None

    return read
