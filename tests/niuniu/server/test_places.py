import asyncio
from collections import Counter

from niuniu.server import places
from tables.actions import outages


async def turns():
    for _ in range(50):
        await asyncio.sleep(0)


def test_pages_and_passwords_have_queues_and_one_that_hangs_makes_way(monkeypatch):
    async def main(patience):
        monkeypatch.setattr(places, "PAGE_SECONDS", patience)
        monkeypatch.setattr(places, "PASSWORD_SECONDS", 600)
        monkeypatch.setattr(places, "PASSWORDS_AT_ONCE", 1)
        inside = Counter()

        async def hang(scope, *_):
            inside[scope["path"]] += 1
            await asyncio.Future()

        serve, paths = places.Entrance(hang), ["/accounts/signup/", "/join/", "/healthz"] * 5
        scopes = [{"type": "http", "method": "POST", "path": path} for path in paths]
        _kept = [asyncio.create_task(serve(scope, None, None)) for scope in scopes]
        await turns()
        return inside

    assert asyncio.run(main(600)) == {"/accounts/signup/": 1, "/join/": 2, "/healthz": 5}
    assert asyncio.run(main(0)) == {"/accounts/signup/": 1, "/join/": 5, "/healthz": 5}


def test_get_and_head_of_a_costly_page_or_a_download_go_to_the_pool(monkeypatch):
    pooled = []

    async def costly(scope, *_):
        pooled.append(scope["method"])

    monkeypatch.setattr(places, "CostlyPages", lambda: costly)
    for method, path in ("HEAD", "/practice/bull/"), ("GET", "/clubs/1/ledger.csv"):
        scope = {"type": "http", "method": method, "path": path}
        asyncio.run(places.Entrance(None)(scope, None, None))
    assert pooled == ["HEAD", "GET"]


def test_sockets_come_in_a_few_at_a_time_and_one_that_has_given_up_costs_nothing(monkeypatch):
    async def main():
        served, may_accept = [], asyncio.Event()

        async def application(scope, receive, send):
            served.append(scope["path"])
            await may_accept.wait()
            await send({"type": "websocket.accept"})

        entrance = places.Entrance(application)
        scopes = [{"type": "websocket", "path": n, "has_gone": bool} for n in range(20)]
        coming = asyncio.gather(*(entrance(s, None, asyncio.Queue().put) for s in scopes))
        await turns()
        assert served == list(range(8))
        assert outages.seconds_since(outages.Sign.CROWD_WAITS) > 60
        monkeypatch.setattr(places, "CROWD_SECONDS", 0)
        scopes[9]["has_gone"] = lambda: True
        may_accept.set()
        await coming
        assert sorted(served) == [n for n in range(20) if n != 9]
        assert outages.seconds_since(outages.Sign.CROWD_WAITS) < 60, "the clocks are told to wait"

    asyncio.run(main())
