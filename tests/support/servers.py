import asyncio
import http.cookiejar
import secrets
import urllib.parse
import urllib.request

import pytest

from tools.harness import clusters
from tools.harness.load import seated
from tools.harness.processes import Site
from tools.harness.services import can_scale_out
from tools.harness.tables import GameTable


def one_line_refusal(done):
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    return done.stderr


async def play_a_hand(table):
    await table.until(table.is_settled)
    number = table.updates[0]["table"]["hand"]
    while table.updates[0]["table"]["hand"] == number:
        await table.act()


def at_table(spec, ports, script):
    async def main():
        async with seated([table := GameTable(spec)], ports):
            await table.until(table.is_settled)
            return await script(table)

    return asyncio.run(main())


class Visitor:
    """A browser without the page: cookies, forms and redirects."""

    def __init__(self, url, **headers):
        self.url, self.jar, self.headers = url, http.cookiejar.CookieJar(), headers
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.jar)
        )

    def cookie(self, name):
        return next(cookie.value for cookie in self.jar if cookie.name.endswith(name))

    def open(self, path, **form):
        data = (
            urllib.parse.urlencode(
                form
                | {
                    "csrfmiddlewaretoken": self.cookie("csrftoken"),
                    "form_key": secrets.token_hex(16),
                }
            ).encode()
            if form
            else None
        )
        with self.opener.open(
            urllib.request.Request(self.url + path, data, self.headers), timeout=20
        ) as response:
            self.path = urllib.parse.urlsplit(response.url).path
            return response.read().decode()


def room_of_two(url):
    """A host and a guest, come in through the pages, and not yet seated."""
    host, guest = Visitor(url), Visitor(url)
    host.open("/")
    host.open("/rooms/new/", nickname="Host")
    guest.open(host.path)
    guest.open(host.path, nickname="Guest")
    return {
        "room": 1,
        "token": host.path.split("/")[2],
        "players": [{"session": each.cookie("sessionid")} for each in (host, guest)],
    }


async def sit_and_play(table):
    for seat in range(len(table.updates)):
        table.send(seat, {"type": "sit", "amount": "1,000"})
    await table.until(lambda: all(update["you"]["seat"] is not None for update in table.updates))
    await play_a_hand(table)
    return table.updates[0]["receipt"]


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


@pytest.fixture
def embedded(tmp_path):
    with clusters.embedded(tmp_path / "embedded") as cluster:
        yield cluster


@pytest.fixture
def services():
    if not can_scale_out():
        pytest.skip("PostgreSQL and Redis are not installed")
