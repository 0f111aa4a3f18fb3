"""Passing on what the engine refuses. It knows nothing of Django, and so has its own error."""

from collections.abc import Iterator
from contextlib import contextmanager

from common.errors import Refused
from tables.engine.errors import Illegal


@contextmanager
def refusing_the_illegal() -> Iterator[None]:
    try:
        yield
    except Illegal as illegal:
        raise Refused(illegal.message, **illegal.params) from None
