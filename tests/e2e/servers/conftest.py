import pytest

from tools.harness import clusters
from tools.harness.processes import Site
from tools.harness.services import can_scale_out


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


@pytest.fixture
def embedded(tmp_path):
    with clusters.embedded(tmp_path / "embedded") as cluster:
        yield cluster


@pytest.fixture
def services():
    if not can_scale_out():
        pytest.skip("PostgreSQL and Redis are not installed")
