"""What else that goes on at a server costs the tables that are playing."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from picows import WSFrame, WSListener, WSTransport, ws_connect

from tools.harness import pages
from tools.harness.clusters import MEGABYTE, Cluster
from tools.harness.load import Figures, Run, drive, seated, stagger
from tools.harness.moves import socket_address
from tools.harness.processes import Process
from tools.harness.tables import UNHURRIED, GameTable, game_tables

PLAYING_TABLES = 50
TURNS = 3
QUIET_SECONDS = 3
LONGEST_SECONDS = 5
"""A command or a download that would go on for longer is ended then."""
SIGN_UPS, READERS, SOCKETS = 30, 20, 1000
HANDS_IN_A_SITTING = 10

Spec = dict[str, Any]
Others = dict[str, Callable[[], Awaitable[object]]]


async def _sign_ups(cluster: Cluster) -> None:
    async def sign_up() -> None:
        name = f"u{secrets.token_hex(5)}"
        form = {"username": name, "nickname": name, "password1": secrets.token_hex(8)}
        pages.location(await pages.fetch(cluster.ports[0], "/accounts/signup/", form=form))

    await asyncio.gather(*(sign_up() for _ in range(SIGN_UPS)))


async def _command(cluster: Cluster, name: str, *arguments: str) -> None:
    site = cluster.site
    command = [*site.program, name, *(each.format(secrets.token_hex(4)) for each in arguments)]
    with Process(name, command, site.folder, site.environment) as process:
        assert process.child is not None
        give_up_at = time.monotonic() + (60 if name == "backup" else LONGEST_SECONDS + 2)
        while process.child.poll() is None and time.monotonic() < give_up_at:
            await asyncio.sleep(0.1)
        if process.child.poll():
            raise RuntimeError(process.log)


async def export(cluster: Cluster, table: Spec, file: str) -> None:
    path, session = f"/clubs/{table['club']}/{file}", table["players"][0]["session"]
    with suppress(TimeoutError):
        async with (
            asyncio.timeout(LONGEST_SECONDS),
            pages.ask(cluster.ports[0], path, session) as reader,
        ):
            if b" 200 " not in await reader.readline():
                raise RuntimeError("The export was refused.")
            while await reader.read(MEGABYTE):
                pass


async def _odds(cluster: Cluster, table: Spec, decks: list[int]) -> None:
    """Each preview is of rules whose odds the server has not worked out yet."""
    fetch = partial(
        pages.fetch, cluster.ports[0], f"/r/{table['token']}/rules/", table["players"][0]["session"]
    )
    fields = pages.fields_of(await fetch())
    deck = decks.pop()
    for most in 9, 10:
        for three_six in "off", "either", "swapped":
            chosen = {"five_small_sum": most, "deck": deck, "three_six": three_six, "preview": 1}
            if "errorlist" in await fetch(fields | chosen):
                raise RuntimeError(f"The editor refused {chosen}.")


async def _finished_sittings(cluster: Cluster) -> list[Spec]:
    tables = game_tables(cluster, READERS // 4 * TURNS, UNHURRIED | {"preset": "bid"})

    async def play(table: GameTable) -> None:
        await table.until(table.is_settled)
        while table.updates[0]["table"]["hand"] <= HANDS_IN_A_SITTING:
            await table.act()

    async with seated(tables, cluster.ports):
        await asyncio.gather(*map(play, tables))
    return [table.spec for table in tables]


async def _reviews(cluster: Cluster, unread: list[Spec]) -> None:
    """Each reads a sitting's summary and one of its hands, which nobody has reviewed yet."""

    async def read(room: str, session: str) -> None:
        fetch = partial(pages.fetch, cluster.ports[0], session=session)
        hand = pages.location(await fetch(f"{room}/hands/{HANDS_IN_A_SITTING}/"))
        for path, mark in (f"{room}/sittings/1/", 'id="coach"'), (hand, 'id="review"'):
            if mark not in await fetch(path):
                raise RuntimeError(f"{path} has no review.")

    tables = [unread.pop() for _ in range(READERS // 4)]
    await asyncio.gather(
        *(read(f"/r/{t['token']}", player["session"]) for t in tables for player in t["players"])
    )


class _Arrival(WSListener):
    def __init__(self, has_table: asyncio.Event) -> None:
        self._has_table = has_table

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        self._has_table.set()


async def _reconnect(cluster: Cluster, crowd: list[Spec]) -> float:
    """On a loop of its own, or the crowd would hold up the players who are being timed."""
    return await asyncio.to_thread(asyncio.run, asyncio.wait_for(_come_back(cluster, crowd), 60))


async def _come_back(cluster: Cluster, crowd: list[Spec]) -> float:
    """All at once, with no second try. Returns how long until each had its table."""
    started = time.monotonic()
    with ExitStack() as sockets:

        async def come(token: str, session: str) -> None:
            url, headers = socket_address(cluster.ports[0], token, session)
            transport, _ = await ws_connect(
                partial(_Arrival, has_table := asyncio.Event()),
                url,
                extra_headers=headers,
                websocket_handshake_timeout=60,
            )
            sockets.callback(transport.disconnect, graceful=False)
            await has_table.wait()

        await asyncio.gather(*(come(t["token"], p["session"]) for t in crowd for p in t["players"]))
        seconds = time.monotonic() - started
    await asyncio.sleep(2)  # Their leaving is work too.
    return seconds


async def compare(
    cluster: Cluster, tables: list[GameTable], others: Others, turns: int = TURNS
) -> AsyncIterator[Figures]:
    """The tables play by themselves, and then beside something else, in turns."""
    await stagger(tables)
    play = partial(drive, tables, cpu=cluster.cpu_seconds, paced=True)
    for name, other in others.items():
        quiet, busy = Run(), Run()
        for _ in range(turns):
            quiet += await play(QUIET_SECONDS)
            going_on = asyncio.ensure_future(other())
            busy += await play(120, until=going_on.done)
            await going_on
        p99 = {"quiet": quiet.percentile_ms(99), "busy": busy.percentile_ms(99)}
        yield {f"p99_ms_beside_{name}": p99 | {"seconds": round(busy.seconds / turns, 1)}}


async def measure(cluster: Cluster) -> AsyncIterator[Figures]:
    """The cluster should have a long history. It is restarted at the end."""
    unread, tables = await _finished_sittings(cluster), game_tables(cluster, PLAYING_TABLES)
    crowd = cluster.backstage("open_tables", SOCKETS // 4, UNHURRIED)
    others: Others = {
        "reviews": partial(_reviews, cluster, unread),
        "sign_ups": partial(_sign_ups, cluster),
        "simulate": partial(_command, cluster, "simulate", "--hands", "100000"),
        "reconnects": partial(_reconnect, cluster, crowd),
        "export": partial(export, cluster, tables[0].spec, "hands.jsonl"),
        "backup": partial(_command, cluster, "backup", "{}.backup"),
        "audit": partial(_command, cluster, "audit"),
        "odds_editor": partial(_odds, cluster, tables[0].spec, [40, 52, 54]),
    }
    async with seated(tables, cluster.ports):
        async for figures in compare(cluster, tables, others):
            yield figures
    cluster.webs[0].kill()
    cluster.webs[0].start()
    yield {"seconds_until_1000_are_back": round(await _reconnect(cluster, crowd), 1)}
