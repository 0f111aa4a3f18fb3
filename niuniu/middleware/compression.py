"""Gzip for pages, static files and downloads."""

import zlib
from collections.abc import AsyncIterator
from typing import Any

from django.http import HttpRequest
from django.middleware.gzip import GZipMiddleware


class CompressionMiddleware(GZipMiddleware):
    """Gzips a whole response as one stream.

    Django gzips each chunk of an async stream by itself, and browsers stop after the first.
    """

    def process_request(self, request: HttpRequest) -> None:
        """Take off the `W/` that compression put on an ETag: ServeStatic knows only its own."""
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        if not response.streaming or response.has_header("Content-Encoding"):
            return super().process_response(request, response)
        if (
            response.status_code != 200
            or not response.is_async
            or "image/png" in response.get("Content-Type", "")
        ):
            return response
        chunks = response.streaming_content
        super().process_response(request, response)
        if response.has_header("Content-Encoding"):
            response.streaming_content = _as_one_stream(chunks)
        return response


async def _as_one_stream(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    packer = zlib.compressobj(wbits=31)
    async for chunk in chunks:
        yield packer.compress(chunk)
    yield packer.flush()
