import pytest

from tests.support.releases import PINNED, Release


@pytest.fixture(params=sorted(path.parent.name for path in PINNED.glob("*/people.json")))
def release(request):
    return Release(request.param)
