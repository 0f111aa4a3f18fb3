import re

from clubs.models import LastSeen
from tests.support.clubs import page
from tests.support.world import client_of, play_hand


def test_members_are_sorted_and_admins_see_when_each_was_last_seen(world, time_machine):
    def names(who, order):
        listed = page(who, f"members/?sort={order}").partition("<tbody>")[2]
        return re.findall("<bdi>(.*?)</bdi>", listed)

    time_machine.move_to("2030-01-01 10:00+00:00", tick=False)
    page(world.bob)
    time_machine.shift(600)
    client_of(world.ann).get(world.room(world.ann).get_absolute_url())
    time_machine.shift(600)
    assert names(world.admin, "seen") == ["Admin", "Ann", "Bob", "Owner"]
    assert names(world.admin, "absent") == ["Owner", "Bob", "Ann", "Admin"]
    assert "2030-01-01 10:10" in page(world.admin, "members/")
    assert names(world.bob, "name") == ["Admin", "Ann", "Bob", "Owner"]
    assert names(world.bob, "seen") == ["Owner", "Admin", "Ann", "Bob"]
    assert "2030-01-01" not in page(world.bob, "members/")


def test_playing_counts_as_being_seen(world):
    room = world.room(world.ann, world.bob)
    for _ in range(10):
        play_hand(room)
    assert {seen.member for seen in LastSeen.objects.all()} == {world.ann, world.bob}
