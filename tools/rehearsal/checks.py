"""What must be true of an evening. Each check yields its faults."""

import json
import re
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import product
from pathlib import Path
from typing import Any

from playwright.sync_api import Error

from .relative import Relative

_PUBLIC = """() => {
  const game = document.querySelector("#game");
  if (!game) return document.querySelector("[data-waiting]") ? "locked out" : location.href;
  const inOrder = [...document.querySelectorAll(".seat")].sort((a, b) => a.id.localeCompare(b.id));
  const seats = inOrder.map((seat) => [
    seat.querySelector("[data-member]")?.dataset.member,
    seat.querySelector("[data-is-host]") !== null,
    seat.querySelector("[id^=stack]").textContent,
  ]);
  const cards = inOrder
    .flatMap((seat) => [...seat.querySelectorAll("[data-face]")])
    .map((card) => card.dataset.face);
  return [JSON.stringify([window.version, seats, "locked" in game.dataset]), cards.join()];
}"""


def screens_agree(screens: Sequence[Relative]) -> Iterator[str]:
    """Someone who may not watch is shown no cards, and no player who has left."""
    shown: list[Any] = []
    give_up_at = time.monotonic() + 30
    while time.monotonic() < give_up_at:
        with suppress(Error):
            shown = [each.page.evaluate(_PUBLIC) for each in screens]
            tables = [each for each in shown if each != "locked out"]
            if len({each[0] for each in tables}) == 1 >= len({each[1] for each in tables} - {""}):
                return
        screens[0].page.wait_for_timeout(200)
    yield f"the screens never agreed: {shown}"


def query(database: Path, statement: str, *params: object) -> list[Any]:
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(statement, params).fetchall()


def _figures(text: str) -> list[int]:
    """A loss has a sign, or a word for it."""
    text = re.sub("(You lost|共[输輸]) ", "−", text)
    found = re.findall(r"[+−]?[0-9]{1,3}(?:,[0-9]{3})+|[+−]?[0-9]+", text)
    return [int(each.replace("−", "-").replace(",", "")) for each in found]


def _changes(database: Path, member: int) -> dict[int, int]:
    """What each hand did to their chips, by its number."""
    changes = {}
    for (record,) in query(database, "SELECT record FROM tables_hand"):
        hand = json.loads(record)
        for player in hand["players"]:
            if player["member"] == member:
                seat = player["seat"]
                net = sum(
                    p["paid"] * ((p["payee"] == seat) - (p["payer"] == seat))
                    for p in hand["payments"]
                )
                price = player["fee"] + player["penalty"]
                changes[hand["number"]] = price if hand["quitter"] == seat else net - price
    return changes


def chips_were_explained(person: Relative, database: Path) -> Iterator[str]:
    changes, explained = _changes(database, person.member), set[int]()
    in_sitting = dict(
        query(database, "SELECT number, COALESCE(in_sitting, number) FROM tables_hand")
    )
    for kind, text in person.read:
        heading, *rest = re.split("[:：]" if kind != "result" else " ", text, maxsplit=1)
        if kind in ("result", "away", "stood_up") and rest:
            # A result comes with its address. A notice counts within a sitting, and so may mean
            # any of several hands.
            meant = [
                [n for n in changes if (n if kind == "result" else in_sitting[n]) == said]
                for said in _figures(heading)
            ]
            for hands in product(*meant):
                if "…" in heading or sum(changes[n] for n in hands) in _figures(rest[0]):
                    explained.update(hands)
    for number, change in changes.items():
        if change and number not in explained:
            yield f"{person.name} was never shown the {change} of hand {number}"
    told = [n for kind, text in person.read if kind == "stood_up" for n in _figures(text)]
    statement = "SELECT amount FROM clubs_transfer WHERE reason = 'stand_up' AND target_id = ?"
    stacks = [amount for (amount,) in query(database, statement, f"wallet:{person.member}")]
    if len(untold := [amount for amount in stacks if amount not in told]) > person.left_at_once:
        yield f"{person.name} was not told of stacks that went to their wallet: {untold}"
