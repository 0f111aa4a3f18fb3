"""Where `serve` could last be reached, for links made outside it and for noticing a change."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

FILENAME = "address.json"


class Address(NamedTuple):
    url: str = "http://127.0.0.1:8000"
    lan_host: str = ""
    """From the last start with `--lan`. Phones keep their cookies under it."""


def read(folder: Path) -> Address:
    with suppress(OSError, TypeError, ValueError):
        return Address(**json.loads((folder / FILENAME).read_text()))
    return Address()


def write(folder: Path, address: Address) -> None:
    with suppress(OSError):  # A full disk must not keep the server from starting.
        (folder / FILENAME).write_text(json.dumps(address._asdict()))
