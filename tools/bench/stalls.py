"""What the worst that one person can do in an old club costs the tables of another."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import cycle, product
from pathlib import Path
from typing import Any

from picows import WSError

from tools.harness import clusters, pages
from tools.harness.clusters import Cluster
from tools.harness.load import Figures, drive, seated
from tools.harness.moves import Message
from tools.harness.tables import UNHURRIED, GameTable, Table, game_tables

from . import age, beside

OLD = {"hands": 50_000, "members": 300, "rooms": 5000, "unclaimed_days": 60}
LOGIN = {"login": "regular", "password": secrets.token_hex(8)}
NOTICES, TABS, ASKERS = 1560, 200, 300
TURNS, SECONDS = 2, 3
RULE_SETS = [
    {**UNHURRIED, **more, "preset": "bid", "hands": None, "deck": deck, "three_six": three_six}
    for deck, three_six, more in product(
        (52, 54), ("off", "either", "swapped"), ({}, {"five_small_sum": 9})
    )
]

Work = Callable[[], Awaitable[object]]


async def _again_and_again(work: Work) -> None:
    until = time.monotonic() + SECONDS
    while time.monotonic() < until:
        await work()


async def _ask(expected: tuple[int, ...], port: int, path: str, *rest: Any) -> None:
    async with pages.ask(port, path, *rest) as reader:
        if int((answer := await reader.read()).split()[1]) not in expected:
            raise RuntimeError(f"{path} answered {answer[:40]!r}")


async def _flood(port: int, method: str) -> None:
    ask = partial(_ask, (200, 503), port, "/practice/bid/", "", None, method)
    await asyncio.to_thread(asyncio.run, _all_at_once(ask))


async def _all_at_once(ask: Work) -> None:
    """On a loop of its own, or the crowd would hold up the players who are being timed."""
    await _again_and_again(lambda: asyncio.gather(*(ask() for _ in range(ASKERS))))


async def _fidget(cluster: Cluster, spec: beside.Spec) -> None:
    """One person opens all the tabs that they can, and sits and stands in each in turn."""
    tabs = [Table(spec) for _ in range(TABS)]
    sit: Message = {"type": "sit", "amount": UNHURRIED["least_buy_in"]}
    moves = cycle([{"type": "leave"}, sit])
    for tab in tabs:
        with suppress(WSError):  # They have as many as they may.
            await tab.open(cluster.ports)
    opened = cycle([tab for tab in tabs if tab.versions[0] >= 0])

    async def move() -> None:
        next(opened).send(0, next(moves))
        await asyncio.sleep(0.02)

    await _again_and_again(move)
    for tab in tabs:
        tab.close()


async def _play_with_bots(tables: list[GameTable]) -> None:
    async def play(table: GameTable) -> None:
        while True:
            await table.until(lambda: table.is_settled() and table.updates[0]["you"]["turn"])
            await table.act()

    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*map(play, tables)), 3 * SECONDS)


async def _held_ms(table: GameTable, work: Work) -> int:
    """The slowest move of a table that plays without a pause, until a moment after the work."""

    async def and_a_moment() -> None:
        await work()
        await asyncio.sleep(0.2)

    going_on = asyncio.ensure_future(and_a_moment())
    longest = 0.0
    while not going_on.done():
        began_at = time.monotonic()
        await table.act()
        longest = max(longest, time.monotonic() - began_at)
        await asyncio.sleep(0.005)
    await going_on
    return round(1000 * longest)


async def _forms(old: age.Club, cast: dict[str, Any]) -> dict[str, Work]:
    """Those that touch most, in an order in which each can still be sent."""
    port, club, owner = old.cluster.ports[0], old.paths()["club"], cast["owner"]

    async def form(path: str, session: str, **values: object) -> Work:
        shown = pages.fields_of(await pages.fetch(port, path, session))
        return partial(_ask, (302,), port, path, session, shown | values)

    async def settings_with(**values: object) -> None:
        await (await form(f"{club}settings/", owner, **values))()

    everyone = {"member": cast["members"], "sure": "1", "status": "active"}
    moderate = partial(_ask, (302,), port, f"{club}members/moderate/", owner)
    return {
        "rename": await form("/me/", cast["regular"], nickname="常客"),
        "gift_to_all": await form(
            f"{club}members/give/", owner, amount=5, kind="double", note="新年"
        ),
        "mute_all": partial(moderate, everyone | {"act": "mute"}),
        "sign_in": await form(
            "/accounts/login/", cast["phone"], same_person=cast["guest"], **LOGIN
        ),
        "new_limits": await form(f"{club}settings/", owner, largest_bet=20),
        "scores_only": partial(settings_with, scores_only="on"),
        "delete_account": await form("/me/delete/", cast["regular"], understood="on", **LOGIN),
        "delete_club": await form(f"{club}delete/", owner, understood="on"),
    }


async def measure(folder: Path) -> AsyncIterator[Figures]:
    with clusters.embedded(folder) as cluster:
        async with seated(first := game_tables(cluster, 1), cluster.ports):
            await drive(first, 2, cluster.cpu_seconds)  # The hands to be copied.
        old, port, room = age.Club(cluster, first), cluster.ports[0], first[0].spec["room"]
        cluster.backstage("grow_old", room, *OLD.values())
        cast = cluster.backstage("cast_old_club", room, *LOGIN.values(), NOTICES)
        tables = game_tables(cluster, beside.PLAYING_TABLES)
        (alone,) = cluster.backstage("open_tables", 1, UNHURRIED, 1)
        pros = [GameTable(*cluster.backstage("open_tables", 1, r, 1, 3, True)) for r in RULE_SETS]
        session = alone["players"][0]["session"]
        profile = pages.fields_of(await pages.fetch(port, "/me/", session))

        def rename() -> Awaitable[None]:
            form = profile | {"nickname": secrets.token_hex(4)}
            return _ask((200, 302, 429), port, "/me/", session, form)

        marks = {"nickname": "a" + "\u0301\u0316" * 20_000}
        others: beside.Others = {
            "hands_export": partial(beside.export, cluster, first[0].spec, "hands.jsonl"),
            "ledger_export": partial(beside.export, cluster, first[0].spec, "ledger.csv"),
            "long_nicknames": partial(
                _again_and_again, partial(_ask, (200, 400), port, "/rooms/new/", "", marks)
            ),
            "renaming": partial(_again_and_again, rename),
            "sitting_in_many_tabs": partial(_fidget, cluster, alone),
            "notices": partial(
                _again_and_again, partial(pages.fetch, port, "/me/", cast["regular"])
            ),
            "costly_pages": partial(_flood, port, "GET"),
            "costly_heads": partial(_flood, port, "HEAD"),
        }
        async with seated(tables + pros, cluster.ports):
            bots: beside.Others = {"pro_bots": partial(_play_with_bots, pros)}
            async for figures in beside.compare(cluster, tables, bots, TURNS):
                yield figures
            pool = sum(each.memory_info().rss for each in cluster.webs[0].usage.children())
            yield {
                "hands_with_pro_bots": sum(table.updates[0]["table"]["hand"] for table in pros),
                "pro_bots_memory_mb_web_pool": [cluster.memory_mb(), pool // clusters.MEGABYTE],
            }
            async for figures in beside.compare(cluster, tables, others, TURNS):
                yield figures
            yield {"memory_mb_after_them_all": cluster.memory_mb()}
            held = partial(_held_ms, tables[0])
            reads = {
                name: await held(partial(pages.fetch, port, path, old.session))
                for name, path in old.paths().items()
            }
            yield {"held_ms_by_nothing": await held(partial(asyncio.sleep, 2))}
            yield {"held_ms_by_any_page": max((ms, name) for name, ms in reads.items())}
            for name, work in (await _forms(old, cast)).items():
                yield {f"held_ms_by_{name}": await held(work)}
            run = await drive(tables, TURNS * SECONDS, cluster.cpu_seconds, paced=True)
            yield {"p99_ms_beside_their_chores": run.percentile_ms(99)}
