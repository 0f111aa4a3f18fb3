"""`/healthz`: 200 when the database, the channel layer and the jobs all work."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from asgiref.sync import sync_to_async
from channels.layers import get_channel_layer
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from common import sql
from tables.actions import clocks

TIMEOUT_SECONDS = 2
JOBS_SILENT_SECONDS = 5


def _database() -> bool:
    sql.fetch("SELECT 1 FROM tables_room LIMIT 1")
    return True


def _jobs() -> bool:
    return clocks.seconds_since(clocks.JOBS_PULSE) < JOBS_SILENT_SECONDS


async def _layer() -> bool:
    layer: Any = get_channel_layer()
    channel = await layer.new_channel()
    heard = asyncio.Event()

    async def listen() -> None:
        while await layer.receive(channel):
            heard.set()

    # Cancelling a receive is what frees a channel.
    listening = asyncio.create_task(listen())
    try:
        while not heard.is_set():
            await layer.send(channel, {"type": "ping"})
            await asyncio.sleep(0.01)
    finally:
        listening.cancel()
    return True


async def _passes(check: Awaitable[bool]) -> bool:
    with suppress(Exception):
        return await asyncio.wait_for(check, TIMEOUT_SECONDS)
    return False


@never_cache
async def healthz(request: HttpRequest) -> JsonResponse:
    checks = {
        "database": await _passes(sync_to_async(_database)()),
        "layer": await _passes(_layer()),
        "jobs": await _passes(sync_to_async(_jobs)()),
    }
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)
