import pytest

from accounts.actions import absorb_guest
from clubs.actions import members
from clubs.ledger import chips
from common.errors import Refused
from tests.support.world import (
    client_of,
    guest,
    wallet,
)


def test_relief_is_not_paid_again_to_a_joined_membership(world):
    second = members.join(guest("Bob again"), world.club)
    for member in world.bob, second:
        chips.grant(world.owner, member, -10_000, "")
    chips.claim_relief(world.bob)
    absorb_guest(world.bob.user, second.user)
    assert (wallet(second), chips.relief_due(world.club, second.pk)) == (0, 0)


def test_a_grant_counts_once_and_cannot_take_more_than_the_wallet(world):
    client, url = client_of(world.admin), f"/clubs/{world.club.pk}/members/{world.ann.pk}/"
    grant = {
        "grant": 1,
        "direction": 1,
        "amount": " １,０００ ",
        "note": "生日快乐",
    }
    for _ in range(2):
        client.post(url, grant | {"form_key": "the same"})
    assert "holds only 11000" in client.post(url, grant | {"direction": -1, "amount": "11001"}).text
    assert wallet(world.ann) == 11_000
    assert "生日快乐" in client_of(world.bob).get(f"/clubs/{world.club.pk}/log/").text


def test_relief_counts_stacks_and_comes_once_in_the_clubs_day(world, time_machine):
    world.set(time_zone="Asia/Shanghai")
    time_machine.move_to("2030-01-01 15:00+00:00")
    world.room(world.bob, stack=200)
    for member in world.ann, world.bob:
        chips.grant(world.owner, member, -wallet(member), "")
    assert (chips.relief_due(world.club, world.bob.pk), chips.claim_relief(world.ann)) == (0, 1000)
    chips.grant(world.owner, world.ann, -1000, "")
    with pytest.raises(Refused, match="once a day"):
        chips.claim_relief(world.ann)
    time_machine.move_to("2030-01-01 16:01+00:00")
    assert chips.claim_relief(world.ann) == 1000
