"""The channel layer of the embedded mode.

Channels' own in-memory layer does not wake the event loop when another thread sends, scans
every connection on every send, and drops messages when it is full.
"""

import asyncio
import secrets
import threading
from collections import deque
from contextlib import suppress
from typing import Any

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class _Mailbox:
    """The messages that wait for one event loop.

    Waking an event loop is a system call, so one wake-up serves all that is sent before it.
    """

    def __init__(self) -> None:
        self.queue: asyncio.Queue[Message] = asyncio.Queue()
        self._loop = asyncio.get_running_loop()
        self._arrived: deque[Message] = deque()
        self._is_waking = False

    def put(self, message: Message) -> None:
        self._arrived.append(message)
        if not self._is_waking:
            self._is_waking = True
            with suppress(RuntimeError):  # Its loop has closed.
                self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        self._is_waking = False  # Before the messages are taken, so that none is left behind.
        while self._arrived:
            self.queue.put_nowait(self._arrived.popleft())


class LocalLayer(BaseChannelLayer):
    """A channel layer within one process.

    Any thread may send. Messages are passed as they are, so nobody may change one.
    """

    extensions = ["groups"]  # noqa: RUF012

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._lock = threading.Lock()
        self._channels: dict[str, _Mailbox] = {}
        self._groups: dict[str, frozenset[str]] = {}

    async def new_channel(self) -> str:
        name = f"local.{secrets.token_hex(8)}"
        self._channels[name] = _Mailbox()
        return name

    async def receive(self, channel: str) -> Message:
        try:
            return await self._channels[channel].queue.get()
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
        if mailbox := self._channels.get(channel):
            mailbox.put(message)
