"""The channel layer of the embedded mode.

Channels' own in-memory layer does not wake the event loop when another thread sends, scans
every connection on every send, and drops messages when it is full.
"""

import asyncio
import secrets
import threading
from contextlib import suppress
from typing import Any

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class LocalLayer(BaseChannelLayer):
    """Any thread may send. Messages are passed as they are, so nobody may change one."""

    extensions = ["groups"]  # noqa: RUF012

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._lock = threading.Lock()
        self._channels: dict[str, tuple[asyncio.AbstractEventLoop, asyncio.Queue[Message]]] = {}
        self._groups: dict[str, frozenset[str]] = {}

    async def new_channel(self) -> str:
        name = f"local.{secrets.token_hex(8)}"
        self._channels[name] = asyncio.get_running_loop(), asyncio.Queue()
        return name

    async def receive(self, channel: str) -> Message:
        try:
            return await self._channels[channel][1].get()
        except asyncio.CancelledError:
            del self._channels[channel]
            raise

    async def send(self, channel: str, message: Message) -> None:
        self._deliver(channel, message)

    async def group_add(self, group: str, channel: str) -> None:
        with self._lock:
            self._groups[group] = self._groups.get(group, frozenset()) | {channel}

    async def group_discard(self, group: str, channel: str) -> None:
        with self._lock:
            if rest := self._groups.pop(group, frozenset()) - {channel}:
                self._groups[group] = rest

    async def group_send(self, group: str, message: Message) -> None:
        self.group_send_now(group, message)

    def group_send_now(self, group: str, message: Message) -> None:
        with self._lock:
            channels = self._groups.get(group, ())
        for channel in channels:
            self._deliver(channel, message)

    def _deliver(self, channel: str, message: Message) -> None:
        if target := self._channels.get(channel):
            with suppress(RuntimeError):  # Its loop has closed.
                target[0].call_soon_threadsafe(target[1].put_nowait, message)
