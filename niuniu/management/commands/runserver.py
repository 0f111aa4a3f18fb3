from typing import Any

from daphne.management.commands.runserver import Command as DaphneCommand
from django.conf import settings
from django.core.management import CommandError

from common.errors import Refused
from niuniu.ops import data
from niuniu.server import jobs, web


class Command(DaphneCommand):  # type: ignore[misc]
    help = "Starts the development server, with a Celery worker and beat in threads."
    server_cls = web.WebServer

    def inner_run(self, *args: Any, **options: Any) -> None:
        try:
            self._lock = data.lock()
            if not data.schema()[0]:
                data.migrate()
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
        jobs.start_in_threads()
        if settings.SCALE_OUT:
            jobs.start_web_heartbeat()
        super().inner_run(*args, **options)
