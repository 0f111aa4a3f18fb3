import logging
import time

import pytest
from django.core.cache import cache

from clubs.models import Charge
from niuniu import logs
from niuniu.celery import app
from tables import jobs
from tables.actions import outages
from tables.engine.hand.state import Phase
from tables.models import Room
from tests.support.world import play_hand, start_hand, table_of


@pytest.fixture
def sweep_for(monkeypatch, time_machine):
    """Sweep twice a second for so many seconds of a stopped clock, running each job at once."""
    monkeypatch.setitem(app.conf, "task_always_eager", True)
    time_machine.move_to(time.time(), tick=False)

    def sweep(seconds):
        for _ in range(int(seconds * 2)):
            time_machine.shift(0.5)
            jobs.sweep()

    sweep(0.5)
    return sweep


def test_the_sweep_ends_clocks_and_posts_fees(world, sweep_for):
    room = world.room(world.ann, world.bob)
    start_hand(room)
    sweep_for(14.5)
    assert table_of(room).phase is Phase.BET
    sweep_for(22)
    assert (table_of(room).hand.phase, Charge.objects.count()) == (Phase.COMPLETED, 0)


@pytest.mark.parametrize("seconds", [10, 600])
def test_after_an_outage_a_running_hand_gets_a_fresh_clock(world, sweep_for, time_machine, seconds):
    room = world.room(world.ann, world.bob)
    start_hand(room)
    time_machine.shift(seconds)
    sweep_for(0.5)
    assert (table_of(room).phase, table_of(room).deadline) == (Phase.BET, time.time() + 15)


def test_no_clock_ends_while_every_web_server_is_down(world, sweep_for, settings):
    settings.SCALE_OUT = True
    room = world.room(world.ann, world.bob)
    start_hand(room)
    sweep_for(30)
    outages.note(outages.Sign.WEB_IS_UP)
    sweep_for(0.5)
    assert (table_of(room).phase, table_of(room).deadline) == (Phase.BET, time.time() + 15)


def test_a_broken_table_stops_neither_the_others_nor_the_sweep(world, sweep_for):
    broken, sound = world.room(world.owner, world.admin), world.room(world.ann, world.bob)
    play_hand(sound)
    for room in broken, sound:
        start_hand(room)
    Room.objects.filter(pk=broken.pk).update(state="{")
    cache.clear()
    sweep_for(16)
    assert (table_of(sound).phase, Charge.objects.count()) == (Phase.ARRANGE, 0)


def test_healthz_fails_when_the_jobs_have_stopped(db, client, sweep_for, time_machine):
    assert client.get("/healthz").status_code == 200
    time_machine.shift(6)
    answer = client.get("/healthz")
    assert answer.status_code == 503
    assert answer.json() == {"database": True, "layer": True, "jobs": False}


def test_logs_hold_no_token_secret_or_password():
    token = "Zx9_" * 5
    line = f"/r/{token}/ /i/{token}/ /h/{token}/ /reset/key/1-{token}/ {'ab' * 32} "
    line += f"redis://:{token}@db\nDETAIL: row ({token})"
    written = logs.Redacting().format(logging.makeLogRecord({"msg": line}))
    assert token not in written
    assert "abab" not in written
