import os
import time

import psutil
import pytest

from common import pool


@pytest.fixture
def helper():
    yield (helper := pool.Helper("tests"))
    psutil.Process(helper.submit(os.getpid).result()).kill()


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["kill", "suspend"])
def test_a_process_that_dies_or_freezes_is_replaced_and_no_job_is_lost(helper, monkeypatch, fault):
    monkeypatch.setattr(pool, "FROZEN_SECONDS", 1)
    first = psutil.Process(helper.submit(os.getpid).result())
    getattr(first, fault)()
    assert helper.submit(os.getpid).result(20) != first.pid


def test_a_job_that_raises_or_takes_too_long_fails_alone(helper, monkeypatch):
    first = helper.submit(os.getpid).result()
    with pytest.raises(pool.Failed, match="ValueError"):
        helper.submit(int, "x").result()
    assert helper.submit(os.getpid).result() == first
    with monkeypatch.context() as impatient:
        impatient.setattr(pool, "MOST_SECONDS", 0.1)
        with pytest.raises(pool.Failed, match="took over"):
            helper.submit(time.sleep, 60).result()
    assert helper.submit(os.getpid).result() != first
