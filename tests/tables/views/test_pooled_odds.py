from concurrent.futures import Future

import pytest

from common import pool
from tables.views import pooled_odds
from tests.support.world import client_of


@pytest.mark.parametrize("fails", [False, True], ids=["hangs", "fails"])
def test_without_the_pool_the_page_says_to_try_again_and_then_works(world, monkeypatch, fails):
    page, answer = f"{world.room(world.ann).get_absolute_url()}how-to-play/", Future()
    if fails:
        answer.set_exception(pool.Failed())
    pooled_odds._for_key.cache_clear()
    with monkeypatch.context() as broken:
        broken.setattr(pooled_odds, "PATIENCE_SECONDS", 0.05)
        broken.setattr(pool.PAGES, "submit", lambda *_: answer)
        refusal = client_of(world.ann).get(page)
    assert (refusal.status_code, "too busy" in refusal.text) == (503, True)
    assert client_of(world.ann).get(page).status_code == 200
