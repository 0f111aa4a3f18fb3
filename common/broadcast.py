"""Announcing what has been committed. A broadcast may be lost; the database is the truth."""

import asyncio
import logging
import threading
from functools import cache

from channels.layers import get_channel_layer
from django.db import transaction

from .layer import LocalLayer, Message

log = logging.getLogger(__name__)
SEND_TIMEOUT_SECONDS = 3


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def member_group(member_id: int) -> str:
    return f"member.{member_id}"


def club_group(club_id: int) -> str:
    return f"club.{club_id}"


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


def after_commit(group: str, message: Message) -> None:
    transaction.on_commit(lambda: send(group, message), robust=True)


def send(group: str, message: Message) -> None:
    """Send from any thread, without waiting."""
    layer, message = get_channel_layer(), {**message, "group": group}
    if isinstance(layer, LocalLayer):
        layer.group_send_now(group, message)
    else:
        asyncio.run_coroutine_threadsafe(_send(group, message), sending_loop())


async def _send(group: str, message: Message) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        await asyncio.wait_for(layer.group_send(group, message), SEND_TIMEOUT_SECONDS)
    except Exception as error:
        log.warning("A broadcast to %s was lost: %s", group, type(error).__name__)


@cache
def sending_loop() -> asyncio.AbstractEventLoop:
    """The one lasting loop for broadcasts, as the Redis layer opens a connection for each loop."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="broadcast", daemon=True).start()
    return loop
