"""The odds for a page. The pool works them out, since that takes a tenth of a second."""

from functools import lru_cache

from common import pool
from tables.engine.cards import odds
from tables.engine.rules.house import Rules


def of(rules: Rules) -> odds.Survey:
    return _for_key(odds.odds_key(rules))


@lru_cache(maxsize=128)
def _for_key(key: str) -> odds.Survey:
    return pool.PAGES.submit(odds.survey, key).result()
