"""Daphne, with the backpressure that it lacks."""

import asyncio
import socket
import struct
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne.server import Server  # Installs Twisted's asyncio reactor, so it must come first.

# isort: split
from twisted.internet import reactor

from . import door
from .uploads import BoundedFactory

MOST_FRAME_BYTES = 64 * 1024
"""Daphne drops a socket that sends more. Below this, the consumer refuses with a reason."""
MOST_UNREAD_BYTES = 256 * 1024
MOST_UNREAD_SECONDS = 60


class _Flow:
    """A Twisted producer: it is told when the connection's buffer fills, and when it empties."""

    def __init__(self) -> None:
        self.is_blocked = False
        self.sent_while_blocked = 0

    def pauseProducing(self) -> None:  # noqa: N802
        self.is_blocked = True

    def resumeProducing(self) -> None:  # noqa: N802
        self.is_blocked, self.sent_while_blocked = False, 0

    stopProducing = resumeProducing  # noqa: N815


def _text_frame(payload: bytes) -> bytes:
    """RFC 6455, section 5.2: one final, unmasked text frame."""
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", 0x81, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", 0x81, 126, size) + payload
    return struct.pack("!BBQ", 0x81, 127, size) + payload


def _write(transport: Any, data: bytes) -> None:
    """Straight to the socket, unless something is queued ahead.

    Twisted would queue every write and wait to be told that the socket is writable, which
    costs two more system calls and a turn of the loop for each viewer of each update.
    """
    if not (transport.dataBuffer or transport._tempDataBuffer):
        with suppress(OSError):  # Twisted meets the same error below, and deals with it.
            data = data[transport.getHandle().send(data) :]
    if data:
        transport.write(data)


class WebServer(Server):  # type: ignore[misc]
    on_slow_door: Callable[[], None] = staticmethod(lambda: None)

    def run(self) -> None:
        # By the wall clock, a step would fire every time-out at once, or none for that long.
        running: Any = reactor
        running.seconds = time.monotonic
        self.application: Any = door.Door(self.application, self.on_slow_door)
        self.websocket_handshake_timeout = self.websocket_connect_timeout
        super().run()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        scope[door.CONNECTION] = self.connections[protocol]
        return super().create_application(protocol, scope)

    @property
    def http_factory(self) -> BoundedFactory:
        return self._http_factory

    @http_factory.setter
    def http_factory(self, _daphnes: object) -> None:
        """Daphne makes its own as it starts, and has no setting for the size of a body."""
        self._http_factory = BoundedFactory(self)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        connection = self.connections.get(protocol)
        if connection is None or connection.get("disconnected"):
            return
        if message["type"] == "websocket.send":
            self._send_or_drop(protocol, connection, message["text"])
        elif message.get("more_body"):
            await self._stream(protocol, connection, message)
        else:
            if "flow" in connection and message["type"] == "http.response.body":
                protocol.unregisterProducer()
            await super().handle_reply(protocol, message)

    def _send_or_drop(self, protocol: Any, connection: dict[str, Any], text: str) -> None:
        if protocol.state != protocol.STATE_OPEN:
            return
        if (flow := connection.get("flow")) is None:
            flow = connection["flow"] = _Flow()
            protocol.transport.unregisterProducer()  # The HTTP channel that was upgraded.
            protocol.transport.registerProducer(flow, True)
        if flow.is_blocked:
            flow.sent_while_blocked += len(text)
        if flow.sent_while_blocked > MOST_UNREAD_BYTES:
            protocol.dropConnection(abort=True)
        else:
            _write(protocol.transport, _text_frame(text.encode()))

    async def _stream(
        self, protocol: Any, connection: dict[str, Any], message: dict[str, Any]
    ) -> None:
        """A download goes no faster than it is read, and is dropped if it is not read at all."""
        if (flow := connection.get("flow")) is None:
            flow = connection["flow"] = _Flow()
            protocol.registerProducer(flow, True)
        await super().handle_reply(protocol, message)
        give_up_at = time.monotonic() + MOST_UNREAD_SECONDS
        while flow.is_blocked and not connection.get("disconnected"):
            if time.monotonic() > give_up_at:
                protocol.transport.abortConnection()
            await asyncio.sleep(0.01)


def serve(
    application: Any,
    listener: socket.socket,
    on_ready: Callable[[], None],
    *more: socket.socket,
    on_slow_door: Callable[[], None] = lambda: None,
) -> None:
    """Serve on sockets that are already listening, until SIGINT or SIGTERM."""

    def adopt() -> None:
        running: Any = reactor
        for each in listener, *more:
            each.setblocking(False)
            running.adoptStreamPort(each.fileno(), each.family, server.http_factory)
        running.callWhenRunning(on_ready)

    server = WebServer(
        application,
        endpoints=["adopted"],
        ready_callable=adopt,
        websocket_max_message_size=MOST_FRAME_BYTES,
        websocket_max_frame_size=MOST_FRAME_BYTES,
    )
    server.endpoints, server.on_slow_door = [], on_slow_door
    server.run()
