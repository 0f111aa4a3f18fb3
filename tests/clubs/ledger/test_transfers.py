import random

import pytest
from django.db.models import F, Sum

from clubs.actions import last_seen
from clubs.forms import LedgerFilter, MemberField
from clubs.ledger import books, chips, transfers
from clubs.ledger.statement import transfers_of
from clubs.models import Account, ChargeTotal, LastSeen, Reason, Transfer
from tables.actions import players
from tables.engine.hand.state import Phase
from tables.history.audit import audit
from tables.models import Hand
from tests.support.world import assert_clean_audit, play_hand, play_until, post_charges, start_hand


@pytest.mark.parametrize("stacks", [1, 3, 80])
def test_a_members_pages_hold_every_transfer_once_and_in_order(world, stacks):
    club, dice = world.club.pk, random.Random(stacks)
    pool, theirs = Account.pool(club), [Account.stack(world.ann.pk, n) for n in range(stacks)]
    for account in theirs:
        books.open_account(account, Account.Kind.STACK, club, world.ann.pk)
    entries = [books.Entry(pool, each, 1000, Reason.GRANT, each) for each in theirs]
    for n in range(200):
        pair = dice.sample([pool, Account.wallet(world.bob.pk), *theirs], 2)
        entries.append(books.Entry(*pair, 1, dice.choice([Reason.PLAY, Reason.GRANT]), str(n)))
    books.post(club, entries)
    for only in {}, {"reason": Reason.PLAY}:
        among = Transfer.objects.filter(**only)
        pages = [transfers.page_of(world.ann, among, None)]
        while pages[-1].older:
            pages.append(transfers.page_of(world.ann, among, pages[-1].older))
        expected = list(transfers_of(world.ann).filter(**only).order_by("-pk"))
        assert [row for page in pages for row in page.rows] == expected
        assert {len(page.rows) for page in pages[:-1]} == {25}


def test_the_running_totals_are_the_sums_of_the_transfers_and_are_audited(world):
    room = world.room(world.ann, world.bob)
    play_hand(room)
    start_hand(room)
    play_until(room, Phase.BET)
    players.force_quit(room.pk, world.bob.pk, 2, 10_000)
    post_charges(world.club)
    chips.pardon(world.owner, Hand.objects.latest("pk").pk)
    today = str(world.club.today())
    for chosen in {}, {"member": world.ann.pk}, {"reason": "pardon"}, {"since": today}:
        form = LedgerFilter(chosen, world.club)
        charged = form.transfers().filter(reason__in=["fee", "penalty", "pardon"])
        assert form.totals() == dict(charged.values_list("reason").annotate(Sum("amount"))) != {}
    assert_clean_audit()
    ChargeTotal.objects.filter(member=world.ann).update(chips=F("chips") + 1)
    assert len(audit().faults) == 1


def test_a_filter_lists_the_members_seen_last_and_still_takes_any(world, monkeypatch):
    monkeypatch.setattr(MemberField, "most_listed", 1)
    last_seen.note([world.admin.pk])
    LastSeen.objects.exclude(member=world.admin).delete()
    form = LedgerFilter({"member": str(world.ann.pk)}, world.club)
    assert [label for _, label in form.fields["member"].choices] == ["Anyone", "Admin", "Ann"]
    assert form.is_valid()
