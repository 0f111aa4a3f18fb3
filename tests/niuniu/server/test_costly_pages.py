import asyncio
from concurrent.futures import Future

from common import pool
from niuniu.server import costly_pages


def served(monkeypatch, askers, gone=""):
    """Whose pages were drawn, in order, and the start of each answer."""
    drawn, starts = [], []

    def submit(_draw, _number, scope):
        drawn.append(scope["path"])
        start = {"type": "http.response.start", "status": 200}
        page = Future()
        asyncio.get_running_loop().call_soon(page.set_result, [start, {"type": "body"}])
        return page

    async def who_asks(scope):
        return scope["path"]

    async def send(message):
        starts.extend([message] * ("status" in message))

    async def ask(pages, who):
        heard = asyncio.Queue()
        heard.put_nowait({"type": "http.disconnect" if who in gone else "http.request"})
        scope = dict.fromkeys(costly_pages._SCOPE) | {"path": who}
        await pages(scope | {"headers": [(b"accept-language", b"zh-CN")]}, heard.get, send)

    async def main():
        pages = costly_pages.CostlyPages()
        await asyncio.gather(*(ask(pages, who) for who in askers))

    monkeypatch.setattr(pool.PAGES, "submit", submit)
    monkeypatch.setattr(costly_pages, "_who_asks", who_asks)
    asyncio.run(main())
    return "".join(drawn), starts


def test_people_take_turns_however_much_each_asks(monkeypatch):
    assert served(monkeypatch, "aaaabcb")[0] == "abcabaa"


def test_nothing_is_drawn_for_someone_who_has_given_up(monkeypatch):
    assert served(monkeypatch, "abbc", gone="b")[0] == "ac"


def test_whatever_is_past_either_bound_is_refused_with_every_pages_headers(monkeypatch, client, db):
    monkeypatch.setattr(costly_pages, "MOST_WAITING", 4)
    monkeypatch.setattr(costly_pages, "MOST_FOR_ONE_PERSON", 2)
    drawn, starts = served(monkeypatch, "aaabcd")
    assert (drawn, [start["status"] for start in starts]) == ("abca", [503] * 2 + [200] * 4)
    refusal = {name.decode(): value.decode() for name, value in starts[0]["headers"]}
    usual = client.get("/practice/").headers
    for name in {*usual} - {"Vary", "Content-Length", "Content-Language"}:
        assert refusal[name] == usual[name]


def test_a_few_who_ask_for_all_that_they_may_leave_room_for_a_newcomer(monkeypatch):
    drawn, _ = served(monkeypatch, "".join(who * 24 for who in "abcdefg") + "z")
    assert [drawn.count(who) for who in "afgz"] == [24, 8, 2, 1]


def test_those_who_are_signed_out_are_told_apart_by_address(settings):
    def who(peer, forwarded):
        scope = {"client": (peer, 1), "headers": [(b"x-forwarded-for", forwarded)]}
        return asyncio.run(costly_pages._who_asks(scope))

    assert who("192.0.2.1", b"192.0.2.9") == "192.0.2.1"
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    assert who("127.0.0.1", b"192.0.2.9") == "192.0.2.9"
    assert who("127.0.0.1", b"nonsense") == "127.0.0.1"
