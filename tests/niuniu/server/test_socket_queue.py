import asyncio
import threading

from niuniu.server import socket_queue


def test_sockets_come_in_a_few_at_a_time_and_one_that_has_given_up_costs_nothing(monkeypatch):
    monkeypatch.setattr(socket_queue, "SLOW_SECONDS", 0)

    async def main():
        served, may_accept = [], asyncio.Event()

        async def application(scope, receive, send):
            served.append(scope["number"])
            await may_accept.wait()
            await send({"type": "websocket.accept"})
            await asyncio.Future()

        async def turns():
            for _ in range(50):
                await asyncio.sleep(0)

        entrance = socket_queue.SocketQueue(application, (is_slow := threading.Event()).set)
        scopes = [
            {"type": "websocket", "number": n, socket_queue.HAS_GONE: lambda: False}
            for n in range(20)
        ]
        _kept = [asyncio.create_task(entrance(s, None, asyncio.Queue().put)) for s in scopes]
        await turns()
        assert served == list(range(8))
        assert await asyncio.to_thread(is_slow.wait, 10), "the clocks are told to wait"
        scopes[9][socket_queue.HAS_GONE] = lambda: True
        may_accept.set()
        await turns()
        assert served == [n for n in range(20) if n != 9]

    asyncio.run(main())
