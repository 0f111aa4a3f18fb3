import pytest

from accounts import friends
from accounts.models import Friendship
from tests.support.world import client_of

pytestmark = pytest.mark.django_db


def test_friends_are_asked_accepted_invited_and_removed(world):
    ann, bob, room = client_of(world.ann), client_of(world.bob), world.room(world.ann)
    invite = f"{room.get_absolute_url()}invite/", {"friend": world.bob.user_id}
    friends.ask(world.ann.user, world.bob.user)
    answer = f"/friends/{Friendship.objects.get().pk}/"
    ann.post(answer, {"accept": 1})
    assert ann.post(*invite).status_code == 400
    bob.post(answer, {"accept": 1})
    ann.post(*invite)
    assert "Ann invites you" in bob.get("/").text
    bob.post(answer)
    assert friends.friends_of(world.ann.user) == []
