import pytest

from clubs.actions import clubs
from tests.support.accounts import sign_up

pytestmark = pytest.mark.django_db


def test_invite_mode_closes_sign_up_to_all_but_those_with_a_link(world, settings, client):
    settings.SIGNUP = "invite"
    assert "by invitation" in sign_up("eve", client).text
    assert client.post("/rooms/new/", {"nickname": "Eve"}).status_code == 403
    client.get(clubs.make_invite(world.owner).get_absolute_url())
    assert sign_up("eve", client).status_code == 302
