import asyncio
from collections import Counter

from niuniu.server import page_queue


def test_pages_and_passwords_have_queues_and_one_that_hangs_makes_way(monkeypatch):
    async def main(patience):
        monkeypatch.setattr(page_queue, "PAGE_SECONDS", patience)
        monkeypatch.setattr(page_queue, "PASSWORD_SECONDS", 600)
        monkeypatch.setattr(page_queue, "PASSWORDS_AT_ONCE", 1)
        inside = Counter()

        async def hang(scope, *_):
            inside[scope["path"]] += 1
            await asyncio.Future()

        serve, paths = page_queue.PageQueue(hang), ["/accounts/signup/", "/join/", "/healthz"] * 5
        scopes = [{"type": "http", "method": "POST", "path": path} for path in paths]
        _kept = [asyncio.create_task(serve(scope, None, None)) for scope in scopes]
        for _ in range(50):
            await asyncio.sleep(0)
        return inside

    assert asyncio.run(main(600)) == {"/accounts/signup/": 1, "/join/": 2, "/healthz": 5}
    assert asyncio.run(main(0)) == {"/accounts/signup/": 1, "/join/": 5, "/healthz": 5}
