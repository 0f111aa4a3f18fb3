import time

import pytest

from niuniu.celery import app
from tables import jobs


@pytest.fixture
def sweep(db, monkeypatch, time_machine):
    """Sweep twice a second for so many seconds of a stopped clock, running each job at once."""
    monkeypatch.setitem(app.conf, "task_always_eager", True)
    time_machine.move_to(time.time(), tick=False)

    def sweep_for(seconds):
        for _ in range(int(seconds * 2)):
            time_machine.shift(0.5)
            jobs.sweep()

    sweep_for(0.5)
    return sweep_for
