"""The checks that go through the site's own address, as a browser would."""

import json
import secrets
import ssl
from base64 import b64encode
from contextlib import closing, suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from accounts import cookies
from common.errors import Refused
from niuniu.health import SOCKET_CHECK

TIMEOUT_SECONDS = 8


def _get(site: str, path: str, **headers: str) -> tuple[HTTPResponse, bytes]:
    url = urlsplit(site)
    kind = HTTPSConnection if url.scheme == "https" else HTTPConnection
    try:
        with closing(kind(url.netloc, timeout=TIMEOUT_SECONDS)) as link:
            link.request("GET", path, headers=headers)
            answer = link.getresponse()
            return answer, answer.read(2**16)
    except ssl.SSLError as error:
        raise Refused(
            "HTTPS fails at %(url)s: %(reason)s. Check the proxy's certificate.",
            url=site,
            reason=getattr(error, "verify_message", error.reason),
        ) from None
    except (OSError, HTTPException) as error:
        raise Refused(
            "Nothing answers at %(url)s: %(reason)s. Check that the server and any proxy are "
            "running, and that NIUNIU_URL and --port are right.",
            url=site,
            reason=error,
        ) from None


class Visit:
    def __init__(self, port: int) -> None:
        self._local = f"http://127.0.0.1:{port}"
        self._url: str = settings.SHARED_URL or self._local
        self._is_reached = False
        self.proxys_time: datetime | None = None

    def address(self) -> str:
        answer, _page = _get(self._url, "/")
        with suppress(ValueError):
            self.proxys_time = parsedate_to_datetime(answer.getheader("Date", ""))
        if answer.status >= 502:
            raise Refused(
                "The proxy at %(url)s cannot reach the server. Start the server, and point the "
                "proxy at %(local)s.",
                url=self._url,
                local=self._local,
            )
        if answer.status == 301 and answer.getheader("Location") == f"{self._url}/":
            raise Refused(
                "The proxy does not send X-Forwarded-Proto: https. Have it set that header."
            )
        if answer.status != 200:
            raise Refused(
                "%(url)s answers with status %(status)s. Open it in a browser, or read the "
                "server's log, to see why.",
                url=self._url,
                status=answer.status,
            )
        if cookies.own_name("") not in answer.getheader("Set-Cookie", ""):
            raise Refused(
                "Another site answers at %(url)s, or one with another data folder than %(folder)s.",
                url=self._url,
                folder=settings.DATA_DIR,
            )
        self._is_reached = True
        return _("%(url)s is this installation.") % {"url": self._url}

    def socket(self) -> str:
        if not self._is_reached:
            raise Refused("This cannot be checked until the address works.")
        headers = {
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Origin": self._url,
            "Sec-WebSocket-Key": b64encode(secrets.token_bytes(16)).decode(),
            "Sec-WebSocket-Version": "13",
        }
        if _get(self._url, SOCKET_CHECK, **headers)[0].status != 101:
            raise Refused(
                "A WebSocket does not get through, so tables cannot connect. Have the proxy pass "
                "on the Upgrade and Connection headers, over HTTP/1.1."
            )
        return _("A WebSocket gets through.")

    def jobs(self) -> str:
        """Check that jobs run by asking the server, which alone knows when they run inside it."""
        site, health = self._url if self._is_reached else self._local, {}
        with suppress(ValueError, TypeError):
            health = dict(json.loads(_get(site, "/healthz")[1]))
        if "jobs" not in health:
            raise Refused("This cannot be checked until the address works.")
        if not health["layer"]:
            raise Refused("The server cannot reach Redis. Check REDIS_URL, and that it is running.")
        if not health["jobs"]:
            raise Refused(
                "No clock is running. Read the log. With several processes, start a worker and "
                "beat, with the same settings and secret key as the web processes."
            )
        return _("The clocks are running.")
