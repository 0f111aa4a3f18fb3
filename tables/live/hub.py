"""This process's one subscription to the channel layer.

With a channel for each socket, every broadcast would be copied, queued and woken once for each
viewer. The hub hears it once and calls its listeners in turn.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers, get_channel_layer
from django.conf import settings

from common.layer import Message

log = logging.getLogger(__name__)
RETRY_SECONDS = 0.5
ECHO_SECONDS = 2
Listener = Callable[[Message], Awaitable[None]]
"""It must not wait for the database, or every table would wait with it."""


class Hub:
    def __init__(self) -> None:
        self._layer: Any = get_channel_layer()
        self._channel: str | None = None
        self._has_failed = self._has_heard = False
        self._listeners: dict[str, dict[Listener, None]] = {}
        self._subscribing = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    async def listen(self, group: str, listener: Listener) -> None:
        async with self._subscribing:
            if self._channel is None:
                self._channel = await self._layer.new_channel()
                self.spawn(self._keep_relaying())
                if settings.SCALE_OUT:
                    self.spawn(self._test_hearing())
            if group not in self._listeners:
                await self._layer.group_add(group, self._channel)
            self._listeners.setdefault(group, {})[listener] = None

    async def ignore(self, group: str, listener: Listener) -> None:
        async with self._subscribing:
            rest = self._listeners.pop(group, {})
            rest.pop(listener, None)
            if rest:
                self._listeners[group] = rest
                return
            try:
                await self._layer.group_discard(group, self._channel)
            except Exception as error:
                log.warning("Could not unsubscribe from %s: %s", group, type(error).__name__)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    async def _keep_relaying(self) -> None:
        """Run the relay, and however it ends, begin it again on a new channel."""
        while True:
            self._relaying = self.spawn(self._relay())
            await asyncio.wait([self._relaying])
            self._has_failed = True
            await asyncio.sleep(RETRY_SECONDS)

    async def _test_hearing(self) -> None:
        """Replace the channel layer if Redis takes two test messages and neither arrives.

        channels-redis receives in a task of its own, which a time-out ends for good, unseen.
        """
        unheard = 0
        while True:
            self._has_heard = False
            try:
                await self._layer.send(self._channel, {"group": ""})
            except Exception:
                self._has_heard = True  # Redis is down, and a new layer would do no better.
            await asyncio.sleep(ECHO_SECONDS)
            if (unheard := 0 if self._has_heard else unheard + 1) == 2:
                log.warning("Broadcasts have stopped coming, so the channel layer is replaced.")
                self._relaying.cancel()
                old, self._layer = self._layer, channel_layers.make_backend(DEFAULT_CHANNEL_LAYER)
                channel_layers.set(DEFAULT_CHANNEL_LAYER, self._layer)
                unheard = 0
                with suppress(Exception):  # It raises whatever ended its task.
                    await asyncio.wait_for(old.flush(), ECHO_SECONDS)

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error("A live table's task failed.", exc_info=task.exception())

    async def _next_message(self) -> Message:
        """Wait for a broadcast, replacing a failed channel. The regular check finds any lost."""
        while True:
            try:
                if self._has_failed:
                    await self._subscribe_again()
                message: Message = await self._layer.receive(self._channel)
                return message
            except Exception as error:
                log.warning("Broadcasts cannot be received: %s", type(error).__name__)
                self._has_failed = True
                await asyncio.sleep(RETRY_SECONDS)

    async def _subscribe_again(self) -> None:
        async with self._subscribing:
            old, self._channel = self._channel, await self._layer.new_channel()
            for group in self._listeners:
                await self._layer.group_add(group, self._channel)
                await self._layer.group_discard(group, old)
            self._has_failed = False

    async def _relay(self) -> None:
        while True:
            message, self._has_heard = await self._next_message(), True
            for listener in tuple(self._listeners.get(message["group"], ())):
                try:
                    await listener(message)
                except Exception:
                    log.exception("A broadcast to %s could not be shown.", message["group"])
