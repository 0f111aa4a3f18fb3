"""What each release stored, as `tests/upgrade/pin.py` saved it."""

import gzip
import json
from pathlib import Path

PINNED = Path(__file__).parents[1] / "upgrade"


class Release:
    def __init__(self, commit):
        self.folder = PINNED / commit

    def content(self, name):
        if (self.folder / name).exists():
            return (self.folder / name).read_bytes()
        return gzip.decompress((self.folder / f"{name}.gz").read_bytes())

    def json(self, name):
        return json.loads(self.content(name))

    def copy(self, name, folder):
        folder.mkdir(exist_ok=True)
        (folder / name).write_bytes(self.content(name))
        return folder / name


def holds(new, old):
    """Fields may be added, at any depth, and nothing else may change."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old
