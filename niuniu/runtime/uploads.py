"""Refusing a body that is too large as it arrives. Daphne would first read it all into memory."""

from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.http import HttpRequest, parse_cookie
from django.utils import translation

from niuniu import errors
from niuniu.sizes import MOST_BODY_BYTES

LINGER_SECONDS = 30
"""A browser reads no answer until it has sent everything, so the rest is let in and thrown away."""


class BoundedRequest(WebRequest):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django parses forms. Twisted would do so too, on the event loop.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)
        self._received, self._is_refused = 0, False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(0)
        self._refuse_if_over(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        self._refuse_if_over(self._received)
        if not self._is_refused:
            super().handleContentChunk(data)

    def requestReceived(self, *line: bytes) -> None:  # noqa: N802
        if not self._is_refused:
            super().requestReceived(*line)

    def _refuse_if_over(self, size: int) -> None:
        if self._is_refused or size <= MOST_BODY_BYTES:
            return
        self._is_refused = True
        self.requestHeaders.removeHeader(b"Expect")  # Or Twisted would invite the body.
        with translation.override(self._language()):
            page = errors.too_large()
        page["Content-Length"], page["Connection"] = len(page.content), "close"
        channel, transport = self.channel, self.channel.transport
        transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + page.serialize())
        channel.dataReceived = lambda data: None
        channel.callLater(LINGER_SECONDS, transport.abortConnection)

    def _language(self) -> str:
        from accounts import cookies  # It needs Django's apps, which importing the server does not.

        request = HttpRequest()
        sent = parse_cookie(self._header(b"Cookie"))
        sent.pop(cookies.SESSION, None)  # Looking it up would need the database.
        request.COOKIES = cookies.ours(sent)
        request.META["HTTP_ACCEPT_LANGUAGE"] = self._header(b"Accept-Language")
        return translation.get_language_from_request(request)

    def _header(self, name: bytes) -> str:
        return str((self.getHeader(name) or b"").decode("latin-1"))


class BoundedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> Any:  # noqa: N802
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = BoundedRequest
        return protocol
