import asyncio
from contextlib import suppress

import pytest
from redis import RedisError
from redis.asyncio.client import PubSub

from common import broadcast
from tables.live import hub
from tools.harness.services import Redis


def test_broadcasts_come_again_after_the_channel_has_failed(monkeypatch):
    monkeypatch.setattr(hub, "RETRY_SECONDS", 0)

    async def main():
        layer, heard, has_failed = hub.get_channel_layer(), asyncio.Queue(), asyncio.Event()
        receive = layer.receive

        async def fail_once(channel):
            monkeypatch.setattr(layer, "receive", receive)
            has_failed.set()
            raise ConnectionError

        monkeypatch.setattr(layer, "receive", fail_once)
        await hub.Hub().listen("room.0", heard.put)
        await has_failed.wait()
        while heard.empty():
            broadcast.send("room.0", {"type": "news"})
            await asyncio.sleep(0.01)
        return heard.get_nowait()["type"]

    assert asyncio.run(asyncio.wait_for(main(), 5)) == "news"


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["restart", "time-out"])
def test_broadcasts_through_redis_come_again(services, tmp_path, settings, monkeypatch, fault):
    """A time-out ends the task in which channels-redis receives."""
    monkeypatch.setattr(hub, "ECHO_SECONDS", 0.2)
    get_message, words = PubSub.get_message, []

    async def time_out(*_, **__):
        monkeypatch.setattr(PubSub, "get_message", get_message)
        raise TimeoutError

    async def until_heard(heard, word):
        while heard.empty() or heard.get_nowait()["type"] != word:
            with suppress(RedisError):
                await hub.get_channel_layer().group_send("a", {"type": word, "group": "a"})
            await asyncio.sleep(0.05)
        words.append(word)

    async def main(redis):
        await hub.Hub().listen("a", (heard := asyncio.Queue()).put)
        await until_heard(heard, "before")
        if fault == "restart":
            redis.kill()
            await asyncio.sleep(0.5)
            redis.start()
        else:
            monkeypatch.setattr(PubSub, "get_message", time_out)
            await asyncio.sleep(0.3)
        await until_heard(heard, "after")

    with Redis(tmp_path) as redis:
        backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
        settings.CHANNEL_LAYERS = {
            "default": {"BACKEND": backend, "CONFIG": {"hosts": [redis.url]}}
        }
        settings.SCALE_OUT = True
        with suppress(TimeoutError):  # The dead layer raises it again as its loop closes.
            asyncio.run(asyncio.wait_for(main(redis), 20))
    assert words == ["before", "after"]


def test_the_relay_comes_back_if_its_task_dies(monkeypatch):
    monkeypatch.setattr(hub, "RETRY_SECONDS", 0)

    async def main():
        heard = []

        async def die_at_first(message):
            heard.append(message["type"])
            if len(heard) == 1:
                raise asyncio.CancelledError

        await hub.Hub().listen("room.0", die_at_first)
        while len(heard) < 2:
            broadcast.send("room.0", {"type": "news"})
            await asyncio.sleep(0.01)
        return heard

    assert asyncio.run(asyncio.wait_for(main(), 5)) == ["news", "news"]
