import pytest

from clubs.actions import clubs
from common.errors import Refused
from niuniu.ops import sign_in_links
from tests.support.pages import Browser
from tests.support.world import (
    guest,
)


def test_the_operator_lets_a_guest_owner_back_in(db):
    owner, other = clubs.found(guest("老王"), "Friday"), guest("老 王")
    with pytest.raises(Refused, match=rf"guest:{owner.user_id} \(Friday: 老王, Owner\); guest:"):
        sign_in_links.way_in("老王")
    other.delete()
    for name in "老王", f"Guest:{owner.user_id}":
        (phone := Browser()).fill(sign_in_links.way_in(name)[0])
        assert phone.user == owner.user
