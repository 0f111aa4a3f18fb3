"""The ASGI application: pages go to Django, and sockets from our own origin to the tables."""

import asyncio
import logging
import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "niuniu.settings")
http = get_asgi_application()

# These need the apps to be loaded.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.conf import settings  # noqa: E402
from django.urls import re_path  # noqa: E402

from common.internals import split_domain_port, validate_host  # noqa: E402
from tables.urls import socket_patterns  # noqa: E402

from .health import SOCKET_CHECK  # noqa: E402

log = logging.getLogger(__name__)


async def _refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


def _is_our_origin(scope: Any) -> bool:
    """Whether a socket was opened from one of our own pages.

    It compares Origin with Host, port included, which a list of allowed hosts cannot do. Browsers
    always send an Origin. A script that sends none holds its own cookie.
    """
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    host, origin = headers.get(b"host", ""), headers.get(b"origin")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    return origin in (None, f"http://{host}", f"https://{host}") or (
        bool(origin) and origin == settings.SHARED_URL
    )


_routes: Any = [*socket_patterns, re_path("", _refuse)]  # type: ignore[arg-type]
_sockets: Any = URLRouter(_routes)


async def websocket(scope: Any, receive: Any, send: Any) -> None:
    if not _is_our_origin(scope):
        headers = dict(scope["headers"])
        seen = (headers.get(name, b"")[:100] for name in (b"origin", b"host"))
        log.warning("A socket from %r to %r was refused. Is NIUNIU_URL right?", *seen)
        await _refuse(scope, receive, send)
    elif scope["path"] == SOCKET_CHECK:
        await receive()
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.close"})
    else:
        await _sockets(scope, receive, send)


async def _finish_posts(scope: Any, receive: Any, send: Any) -> None:
    """Serve a request, hiding a dropped POST (as on a second tap) so that Django finishes it."""
    is_whole = False

    async def receive_patiently() -> Any:
        nonlocal is_whole
        if is_whole:
            await asyncio.Future()
        message = await receive()
        is_whole = not message.get("more_body")
        return message

    await http(scope, receive_patiently if scope["method"] == "POST" else receive, send)


application = ProtocolTypeRouter({"http": _finish_posts, "websocket": websocket})
