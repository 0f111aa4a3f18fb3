"""Sending text on an open WebSocket, which happens once for each viewer of each move.

Autobahn's `sendMessage` spends most of its time on a line for a log that is off, and Twisted's
`write` waits for a turn of the event loop. Together they were a sixth of what a move cost.
"""

import struct
from typing import Any

_WHOLE_TEXT = 0x81


def send_text(transport: Any, text: str) -> None:
    """Send a text frame. Twisted buffers whatever the socket cannot take at once, as usual."""
    frame = _framed(text.encode())
    if transport not in transport.reactor.getWriters():  # Nothing is buffered that must go first.
        sent = transport.writeSomeData(frame)
        frame = frame[sent:] if isinstance(sent, int) else frame  # Twisted will find it lost too.
    if frame:
        transport.write(frame)


def _framed(payload: bytes) -> bytes:
    """The payload as a text frame (RFC 6455, 5.2), unmasked as a server's is, with no extension."""
    if (size := len(payload)) < 126:
        return struct.pack("!BB", _WHOLE_TEXT, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, size) + payload
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, size) + payload
