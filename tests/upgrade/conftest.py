import gzip
import json
from pathlib import Path

import pytest

from tests.e2e.servers.conftest import services  # noqa: F401

HERE = Path(__file__).parent


class Release:
    def __init__(self, folder):
        self.folder = folder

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


@pytest.fixture(params=[path.parent for path in HERE.glob("*/people.json")], ids=lambda f: f.name)
def release(request):
    return Release(request.param)
