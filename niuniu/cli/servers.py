"""The commands that keep running: serve, and the three that it is made of."""

import errno
import gc
import os
import signal
import socket
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress

from niuniu.runtime.network import lan_addresses

from . import startup
from .speech import BadInput
from .speech import gettext as _


def serve(arguments: Namespace) -> None:
    listener = _listen("0.0.0.0" if arguments.lan else "127.0.0.1", arguments.port)
    port = listener.getsockname()[1]
    lan_url = _open_to_lan(port) if arguments.lan else None
    with startup.django_for(arguments):
        from niuniu.runtime import data, jobs

        with data.lock():
            startup.migrate()
            jobs.start_in_threads()
            _serve_web(
                listener,
                lambda: _announce(f"http://127.0.0.1:{port}/", lan_url, is_lan=arguments.lan),
            )
    print(_("Stopped. Hands in play go on at the next start."))


def web(arguments: Namespace) -> None:
    listener = _listen(arguments.bind, arguments.port)
    with startup.django_for(arguments):
        _require_scale_out()
        url = f"http://{arguments.bind}:{listener.getsockname()[1]}/"
        _serve_web(
            listener, lambda: print(_("Niu Niu Club is at %(url)s") % {"url": url}, flush=True)
        )


def worker(arguments: Namespace) -> None:
    with startup.django_for(arguments):
        from niuniu.runtime import jobs

        _require_scale_out()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        jobs.run_worker()


def beat(arguments: Namespace) -> None:
    with startup.django_for(arguments):
        from niuniu.runtime import jobs

        _require_scale_out()
        jobs.run_beat()


def _require_scale_out() -> None:
    from django.conf import settings
    from django.db import connection

    from niuniu.runtime import data

    if not settings.SCALE_OUT:
        raise BadInput(
            _("This command needs REDIS_URL and DATABASE_URL. On one machine, use “niuniu serve”.")
        )
    data.require_current()
    connection.close()


def _listen(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (address, port),
            family=socket.AF_INET6 if ":" in address else socket.AF_INET,
            backlog=1024,
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(
                _("Port %(port)s is in use. Choose another with --port.") % {"port": port}
            ) from None
        raise


def _open_to_lan(port: int) -> str | None:
    addresses, name = lan_addresses(), socket.gethostname().lower()
    hosts = [*addresses, name, f"{name}.local", os.environ.get("NIUNIU_ALLOWED_HOSTS", "")]
    os.environ["NIUNIU_ALLOWED_HOSTS"] = ",".join(filter(None, hosts))
    if addresses and not os.environ.get("NIUNIU_URL"):
        os.environ["NIUNIU_URL"] = f"http://{addresses[0]}:{port}"
    return os.environ.get("NIUNIU_URL")


def _serve_web(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    from django.conf import settings
    from django.db import connection

    from niuniu.asgi import application
    from niuniu.runtime import jobs, web

    connection.close()
    _allow_many_sockets()
    if settings.SCALE_OUT:
        jobs.start_web_pulse()
    else:
        jobs.wait_for_first_sweep()
    # What has been imported lives for good, so the collector need not walk it again and again.
    gc.freeze()
    gc.set_threshold(20_000)
    web.serve(application, listener, on_ready)


def _allow_many_sockets() -> None:
    with suppress(ImportError, OSError, ValueError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (max(soft, 10_000 if hard < 0 else min(hard, 65_536)), hard)
        )


def _announce(url: str, lan_url: str | None, *, is_lan: bool) -> None:
    print(_("Niu Niu Club is at %(url)s") % {"url": url})
    if lan_url:
        import segno

        print(_("On phones on this network, open %(url)s or scan:") % {"url": f"{lan_url}/"})
        segno.make(f"{lan_url}/", micro=False).terminal(compact=True)
    elif is_lan:
        print(_("This machine has no address on a network, so only it can join."))
    else:
        print(_("Only this machine can reach it. Add --lan for phones on your network."))
    print(_("Press Ctrl-C to stop."), flush=True)
