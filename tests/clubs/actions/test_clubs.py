import pytest

from clubs.models import Club
from tests.support.world import client_of


@pytest.mark.parametrize(("sent", "zone"), [("Asia/Taipei", "Asia/Taipei"), ("../Mars", "UTC")])
def test_a_first_room_gives_its_club_the_browsers_time_zone(db, sent, zone):
    client_of(None).post("/rooms/new/", {"nickname": "Ann", "time_zone": sent})
    assert Club.objects.get().time_zone == zone
