import pytest

from clubs.actions import clubs
from clubs.ledger import books, chips
from clubs.models import Account, Charge, Member, Reason, Transfer
from common.errors import Refused
from tables.actions import players
from tables.models import Hand
from tests.support.world import (
    assert_clean_audit,
    person,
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


def owe(member, amount):
    wallet, pool = Account.wallet(member.pk), Account.pool(member.club_id)
    books.post(
        member.club_id, [], [books.Entry(wallet, pool, amount, Reason.FEE, f"owed:{member.pk}", 1)]
    )


def test_chips_that_are_reserved_for_a_charge_are_nobodys_to_spend_or_count(world):
    owe(world.ann, 7)
    listed = Member.objects.annotate(chips=books.MEMBERS_CHIPS).get(pk=world.ann.pk).chips
    assert (wallet(world.ann), books.chips_of(world.ann.pk), listed) == (9993, 9993, 9993)


def test_a_clubs_job_posts_no_charge_of_another_club(world):
    other = clubs.found(person("Other"), "Elsewhere")
    for member in world.ann, other:
        owe(member, 7)
    books.post_charges(world.club.pk, Reason.FEE)
    assert [charge.club_id for charge in Charge.objects.all()] == [other.club_id]


def test_no_transfer_is_written_outside_a_transaction(live_world):
    pool, ann = Account.pool(live_world.club.pk), Account.wallet(live_world.ann.pk)
    with pytest.raises(AssertionError, match="must commit together"):
        books.post(live_world.club.pk, [books.Entry(pool, ann, 5, Reason.GRANT, "loose")])
    assert not books.is_posted("loose")
