"""Asking for pages without holding up the load's own event loop."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Any
from urllib.parse import urlencode

from bs4 import BeautifulSoup

_CSRF = "n" * 32


@asynccontextmanager
async def ask(
    port: int, path: str, session: str = "", form: dict[str, Any] | None = None, method: str = "GET"
) -> AsyncIterator[asyncio.StreamReader]:
    body = urlencode(form | {"form_key": secrets.token_hex(16)}, doseq=True) if form else ""
    head = [
        f"{'POST' if form else method} {path} HTTP/1.0",
        "Host: 127.0.0.1",
        f"Cookie: sessionid={session}; csrftoken={_CSRF}",
        f"X-CSRFToken: {_CSRF}",
        "Content-Type: application/x-www-form-urlencoded",
        f"Content-Length: {len(body)}",
    ]
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with closing(writer):
        writer.write("\r\n".join([*head, "", body]).encode())
        yield reader


async def fetch(port: int, path: str, session: str = "", form: dict[str, Any] | None = None) -> str:
    """The whole answer, headers included. An error is raised, so that none is timed as a page."""
    async with ask(port, path, session, form) as reader:
        answer = (await reader.read()).decode()
    if answer.split()[1] not in ("200", "302"):
        raise RuntimeError(f"{path} answered {answer[:40]}")
    return answer


def location(answer: str) -> str:
    return answer.partition("Location: ")[2].split()[0]


def fields_of(page: str) -> dict[str, list[str]]:
    """What a browser would send of its forms, but for their keys."""
    fields: dict[str, list[str]] = {}
    chosen = "input[name]:not([type=checkbox], [type=radio], [type=file]), [checked], [selected]"
    for tag in BeautifulSoup(page, "html.parser").select(chosen):
        named = tag.find_parent("select") or tag
        fields.setdefault(str(named.get("name")), []).append(str(tag.get("value", "")))
    return {name: values for name, values in fields.items() if name != "csrfmiddlewaretoken"}
