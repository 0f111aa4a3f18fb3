"""A changed copy of a table, a hand, a view, or any part of one.

These are msgspec structs, which are several times quicker than dataclasses to make, copy, compare
and store. Rules are a dataclass, and are copied with `dataclasses.replace`.
"""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace  # So that mypy checks the fields' names and types.
else:
    from msgspec.structs import replace
