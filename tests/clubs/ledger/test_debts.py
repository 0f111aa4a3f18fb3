from dataclasses import replace

from accounts.actions import absorb_guest
from clubs.actions import members
from clubs.ledger import books, chips, daily_limit, debts
from tables.actions import hosting, players
from tables.actions.table import run
from tables.engine.table.commands import Leave
from tables.models import Hand
from tests.support.clubs import told
from tests.support.engine import FIXED
from tests.support.world import (
    assert_clean_audit,
    client_of,
    guest,
    post_charges,
    start_hand,
    table_of,
    wallet,
)


def quit_with_parked_chips(world, member, *parked):
    rules = replace(FIXED, most_buy_in=10_000)
    others = [world.room(member, rules=rules, stack=stack) for stack in parked]
    room = world.room(world.ann, member, stack=200)
    start_hand(room)
    players.force_quit(room.pk, member.pk, 1, 501)
    return room, others


def test_what_a_quit_could_not_take_is_taken_as_parked_chips_come_back(world):
    room, others = quit_with_parked_chips(world, world.bob, 200, 9600)
    assert "You owe the pool 301" in told(world.bob, room)
    assert "You owe the pool 301" in client_of(world.bob).get(world.club.get_absolute_url()).text
    seen = []
    for other in others:
        assert_clean_audit()
        run(other.pk, Leave(world.bob.pk))
        seen.append((wallet(world.bob), debts.owed_by(world.bob.pk)))
    assert seen == [(0, 101), (10_000 - 501, 0)]
    assert told(world.bob, others[1]) == "101 that you owed the pool came out of your wallet."
    assert "You owe" not in told(world.bob, room)
    assert_clean_audit()


def test_a_pardon_cancels_what_is_still_owed(world):
    quit_with_parked_chips(world, world.bob, 9800)
    post_charges(world.club)
    chips.pardon(world.admin, Hand.objects.get().pk)
    assert (books.chips_of(world.bob.pk), debts.owed_by(world.bob.pk)) == (9999, 0)
    assert_clean_audit()


def test_joining_two_memberships_sheds_no_debt_and_keeps_no_parked_starting_chips(world):
    second = members.join(guest("Bob again"), world.club)
    quit_with_parked_chips(world, second, 9800)
    parked = world.room(world.bob, rules=replace(FIXED, most_buy_in=10_000), stack=10_000)
    daily_limit.count(world.club, {world.bob.pk: 1000, second.pk: 1500})
    absorb_guest(world.bob.user, second.user)
    kept = world.club.members.get(user=world.bob.user)
    for room in world.club.rooms.all():
        hosting.close(room.pk, world.owner.pk)
    assert table_of(parked).seats == ()
    assert (wallet(kept), daily_limit.left_today(world.club, kept.pk)) == (10_000 - 501, 500)
    assert_clean_audit()
