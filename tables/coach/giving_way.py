"""Pages that think hard do it one at a time, and give way to the tables.

Python runs one thread at a time, and a busy thread keeps its turn for 5 ms while others wait. A
move passes between threads a dozen times, and would wait that long for every page at each of them.
"""

import sys
import threading
from functools import wraps
from typing import Any

from django.db import connection
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from clubs.access import View
from common import sql

SHORT_TURN_SECONDS = 0.0001

_one_at_a_time = threading.Lock()


def gives_way(view: View) -> View:
    @wraps(view)
    def patient(request: HttpRequest, *arguments: Any, **route: Any) -> HttpResponseBase:
        if sql.locks_rows() and not connection.in_atomic_block:
            connection.close()  # Back to the pool, which a queue of pages must not drain.
        with _one_at_a_time:
            usual = sys.getswitchinterval()
            sys.setswitchinterval(SHORT_TURN_SECONDS)
            try:
                return view(request, *arguments, **route)
            finally:
                sys.setswitchinterval(usual)

    return patient
