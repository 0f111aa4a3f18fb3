import pytest

from clubs.ledger import chips
from clubs.models import Charge, Reason, Transfer
from common.errors import Refused
from tables.actions import players
from tables.models import Hand
from tests.support.world import (
    assert_clean_audit,
    play_hand,
    post_charges,
    start_hand,
    table_of,
    wallet,
)


def test_a_fee_is_reserved_with_the_hand_and_posted_exactly_once(world):
    room = world.room(world.ann, world.bob)
    play_hand(room)
    fees = Transfer.objects.filter(reason=Reason.FEE)
    assert Charge.objects.count() == 2
    assert fees.count() == 0
    assert sum(seat.stack for seat in table_of(room).seats) == 1998
    assert_clean_audit()
    post_charges(world.club)
    post_charges(world.club)
    assert (Charge.objects.count(), fees.count()) == (0, 2)
    assert_clean_audit()


@pytest.mark.parametrize(("taken_back", "left", "paid"), [(0, 9499, 500), (9700, 0, 299)])
def test_a_quit_is_paid_from_the_stack_then_the_wallet_down_to_zero(world, taken_back, left, paid):
    room = world.room(world.ann, world.bob, stack=200)
    if taken_back:
        chips.grant(world.owner, world.bob, -taken_back, "")
    start_hand(room)
    players.force_quit(room.pk, world.bob.pk, 1, 501)
    post_charges(world.club)
    assert (wallet(world.bob), [seat.stack for seat in table_of(room).seats]) == (left, [200])
    hand = Hand.objects.get()
    chips.pardon(world.admin, hand.pk)
    with pytest.raises(Refused, match="pardoned already"):
        chips.pardon(world.admin, hand.pk)
    assert wallet(world.bob) == left + paid
    assert_clean_audit()
