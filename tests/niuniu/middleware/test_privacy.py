import pytest
from django.urls import get_resolver, reverse

from tests.support.browsing import routes
from tests.support.world import client_of, play_hand


def caching_of(answer):
    return set(answer["Cache-Control"].split(", "))


@pytest.mark.sqlite_only
@pytest.mark.slow
def test_every_answer_is_private_and_those_that_are_never_stored_stay_so(world):
    play_hand(room := world.room(world.owner, world.ann))
    known = {"club_id": world.club.pk, "token": room.token, "hand_id": room.hands.get().pk}
    names = [
        (name, needs) for name, needs in routes(get_resolver().url_patterns) if name != "admin"
    ]
    urls = [reverse(name, kwargs={n: known.get(n, 1) for n in needs}) for name, needs in names]
    owner = client_of(world.owner)
    for client in owner, client_of(None):
        for url in (*urls, "/admin/", "/nowhere/", "/me", "/static/missing.css"):
            assert caching_of(client.get(url)) & {"private", "public"} == {"private"}, url
    assert caching_of(owner.get(f"/clubs/{world.club.pk}/ledger.csv")) == {"private", "no-cache"}
    assert "no-store" in caching_of(owner.get(room.get_absolute_url()))
