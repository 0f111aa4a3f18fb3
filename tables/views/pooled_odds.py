"""The odds for a page. The pool works them out, since that takes a tenth of a second."""

import logging
import threading
from functools import lru_cache

from common import pool
from common.errors import Busy
from tables.engine.cards import odds
from tables.engine.rules.house import Rules

log = logging.getLogger(__name__)
PATIENCE_SECONDS = 10
_turn = threading.Lock()
"""However many ask, one at a time waits in the pool, between the turns of the costly pages."""


def of(rules: Rules) -> odds.Survey:
    return _for_key(odds.odds_key(rules))


@lru_cache(maxsize=128)
def _for_key(key: str) -> odds.Survey:
    if _turn.acquire(timeout=PATIENCE_SECONDS):
        answer = pool.PAGES.submit(odds.survey, key)
        answer.add_done_callback(lambda _: _turn.release())
        try:
            return answer.result(PATIENCE_SECONDS)
        except (TimeoutError, pool.Failed) as error:
            log.error("The odds could not be worked out: %r", error)
            answer.cancel()
    raise Busy("The server is too busy for this page. Try again in a moment.")
