import asyncio

from common import broadcast
from tables.live import hub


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
