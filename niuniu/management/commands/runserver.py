import os
import socket
from functools import partial
from typing import Any

from django.core.management.commands import runserver
from django.utils import autoreload

from common.errors import Refused
from niuniu.ops import data
from niuniu.server import jobs, places


class Command(runserver.Command):
    help = "Starts the same server as `niuniu serve`, and starts it again when the code changes."
    addr: str
    port: str
    use_ipv6: bool

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        self.check(display_num_errors=True)
        family = socket.AF_INET6 if self.use_ipv6 else socket.AF_INET
        try:
            listener = socket.create_server((self.addr, int(self.port)), family=family)
            self._lock = data.lock()
            if not data.schema()[0]:
                data.migrate()
        except (OSError, Refused) as error:
            self.stderr.write(str(error))
            os._exit(1)  # Under the reloader this is not the main thread.
        self.check_migrations()
        places.prepare()
        jobs.start_in_threads()
        host = f"[{self.addr}]" if self.use_ipv6 else self.addr
        address = f"http://{host}:{listener.getsockname()[1]}/"
        places.serve([listener], partial(print, f"Niu Niu Club is at {address}", flush=True))
