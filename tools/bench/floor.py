"""The floor: bare Daphne, sending a fixed 2 KB to each of a table's sockets for a message."""

from collections import defaultdict
from typing import Any

PAYLOAD = {"type": "websocket.send", "text": "x" * 2048}
_tables: dict[str, list[Any]] = defaultdict(list)


async def application(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    table = _tables[scope["path"]]
    table.append(send)
    while (await receive())["type"] == "websocket.receive":
        for each in table:
            await each(PAYLOAD)
    table.remove(send)
