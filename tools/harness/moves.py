"""What a scripted player sends, given the last update that it got."""

import hashlib
import random
from typing import Any

Message = dict[str, Any]
DEEP_STACKS = {"least_buy_in": 100_000, "most_buy_in": 1_000_000}
"""So that nobody runs out in the middle of a run."""


def socket_address(port: int, token: str, session: str) -> tuple[str, dict[str, str]]:
    """Its URL, and the headers that sign a player in."""
    return f"ws://127.0.0.1:{port}/ws/r/{token}/", {"Cookie": f"sessionid={session}"}


def secret_for(session: str, hand: int) -> str:
    return hashlib.sha256(f"{session} {hand}".encode()).hexdigest()


def next_move(update: Message, session: str, dice: random.Random) -> Message | None:
    table, you = update["table"], update["you"]
    if not you["turn"]:
        return None
    move: Message = {"type": table["phase"], "hand": table["hand"]}
    match table["phase"]:
        case "ready":
            secret = bytes.fromhex(secret_for(session, table["hand"]))
            move["commitment"] = hashlib.sha256(secret).hexdigest()
        case "call":
            move["wants"] = dice.random() < 0.5
        case "bid":
            move["amount"] = dice.randrange(5)
        case "bet":
            move["stakes"] = [dice.choice(you["steps"])]
        case "cut":
            move["secret"] = secret_for(session, table["hand"])
            if table.get("cuts_twice"):
                second = bytes.fromhex(secret_for(session, -table["hand"]))
                move["second_commitment"] = hashlib.sha256(second).hexdigest()
        case "second_cut":
            move["secret"] = secret_for(session, -table["hand"])
        case _:
            move |= {"type": "show", "picked": you["hint"], "spot": you["spot"]}
    return move
