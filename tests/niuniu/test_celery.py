import time

from niuniu.celery import app


def test_beat_is_not_put_to_sleep_by_a_step_back(time_machine):
    time_machine.move_to(time.time())
    for entry in app.conf.beat_schedule.values():
        last_run = entry["schedule"].now()
        time_machine.shift(-3600)
        assert entry["schedule"].is_due(last_run).next <= entry["schedule"].seconds
