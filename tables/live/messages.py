"""Reading a socket message. A handler's signature says what its message must hold."""

import inspect
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NewType, TypeVar, get_args, get_type_hints

from common.errors import Refused
from common.text import read_amount
from tables.engine import codec

MOST_BYTES = 4096
MOST_DIGITS = 15

Amount = NewType("Amount", int)
"""A number, or text that a person typed for one."""


@dataclass(frozen=True)
class Sender:
    """Who sent a message, and in which room.

    Known from the login and the socket's address, never from the message.
    """

    room: int
    member: int


Handler = Callable[..., str | None]
"""It may return a notice for the sender, as a catalogue entry."""
H = TypeVar("H", bound=Handler)
HANDLERS: dict[str, tuple[Handler, dict[str, Any], frozenset[str]]] = {}


def command(handler: H) -> H:
    """Register a handler for the message type of its name."""
    _, *parameters = inspect.signature(handler).parameters.values()
    hints = get_type_hints(handler)
    kinds = {parameter.name: hints[parameter.name] for parameter in parameters}
    required = frozenset(
        parameter.name for parameter in parameters if parameter.default is parameter.empty
    )
    HANDLERS[handler.__name__] = handler, kinds, required
    return handler


def _integer(digits: str) -> int:
    if len(digits) > MOST_DIGITS:
        raise Refused("That number is too large.")
    return int(digits)


_decoder = json.JSONDecoder(parse_int=_integer)


def decode(text: str | None) -> dict[str, Any]:
    if text is not None and len(text.encode(errors="replace")) > MOST_BYTES:
        raise Refused("That message is too long.")
    try:
        message = _decoder.decode(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise Refused("That message was not understood.")
    return message


def bind(message: dict[str, Any], sender: Sender) -> Callable[[], str | None]:
    if message["type"] not in HANDLERS:
        raise Refused("That message was not understood.")
    handler, kinds, required = HANDLERS[message["type"]]
    values = {}
    for name, kind in kinds.items():
        if name in message or name in required:
            try:
                values[name] = _read(kind, message.get(name))
            except ValueError:
                raise Refused("That message has no usable “%(field)s”.", field=name) from None
    return partial(handler, sender, **values)


def _read(kind: Any, value: object) -> object:
    if isinstance(value, str) and Amount in (kind, *get_args(kind)):
        return read_amount(value)
    return codec.read(kind, value)
