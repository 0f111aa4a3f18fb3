import csv
import io
from dataclasses import replace

import pytest
from django.db import DatabaseError, transaction
from django.db.models import F

from clubs import standings
from clubs.actions import clubs
from clubs.ledger import books, chips, statement
from clubs.models import Account, Charge, Reason, Transfer
from common.errors import Refused
from tables.actions import players
from tables.history.audit import audit
from tables.models import Hand, Room
from tests.support.downloads import downloaded
from tests.support.world import (
    BULL_5,
    BULL_8,
    FIXED,
    assert_clean_audit,
    client_of,
    play_hand,
    post_charges,
    start_hand,
    table_of,
    wallet,
)


def post(world, to_ann, key="new"):
    pool, ann = Account.pool(world.club.pk), Account.wallet(world.ann.pk)
    books.post(world.club.pk, [books.Entry(pool, ann, to_ann, Reason.GRANT, key)])


def overdraw(world):
    pool, ann = Account.pool(world.club.pk), Account.wallet(world.ann.pk)
    books.post(world.club.pk, [books.Entry(ann, pool, 10_001, Reason.FEE, "new")])


@pytest.mark.parametrize(
    "attempt",
    [
        lambda world: Transfer.objects.update(amount=1),
        lambda world: Transfer.objects.all().delete(),
        overdraw,
        lambda world: post(world, -1),
        lambda world: post(world, 1, key=f"starting:{world.ann.pk}"),
    ],
    ids=["update", "delete", "negative balance", "negative amount", "repeated key"],
)
def test_the_database_itself_refuses(world, attempt):
    with pytest.raises(DatabaseError), transaction.atomic():
        attempt(world)
    assert wallet(world.ann) == 10_000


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


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (
            lambda: Account.objects.filter(kind="wallet").update(balance=F("balance") + 1),
            "the ledger gives",
        ),
        (lambda: Charge.objects.update(amount=2), "differ from its record"),
        (
            lambda: Hand.objects.update(
                record=Hand.objects.get().record.replace('"paid":', '"paid":1')
            ),
            "own moves",
        ),
        (
            lambda: Room.objects.update(
                state=Room.objects.get().state.replace('"stack":', '"stack":1')
            ),
            "its seat",
        ),
    ],
)
def test_the_audit_finds_damage(world, damage, named):
    play_hand(world.room(world.ann, world.bob))
    damage()
    assert any(named in fault for fault in audit().faults)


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


def test_a_statements_running_balance_holds_across_pages(world):
    room = world.room(world.ann, world.bob)
    for _ in range(15):
        play_hand(room)
        post_charges(world.club)
    first, older = statement.statement(world.ann, None)
    second, _ = statement.statement(world.ann, older)
    balance = 0
    for line in reversed(first + second):
        balance += line.change
        assert line.balance == balance
    assert (len(first + second), balance) == (32, books.chips_of(world.ann.pk))


def test_the_ledger_downloads_for_excel_with_no_formula_in_it(world):
    risky = world.join("=1+1")
    chips.grant(world.owner, risky, 5, '@SUM(A1), "张三"')
    content = downloaded(
        client_of(world.admin).get(f"/clubs/{world.club.pk}/ledger.csv?reason=grant")
    )
    assert content.startswith("\ufeff")
    _, row = csv.reader(io.StringIO(content))
    assert (row[4], row[6], row[8]) == ("'=1+1", "5", '\'@SUM(A1), "张三"')


def test_standings_count_play_alone_by_the_clubs_days_weeks_and_seasons(world, rig, time_machine):
    rig(BULL_8, BULL_5)
    world.set(time_zone="Asia/Shanghai")
    room = world.room(world.ann, world.bob, rules=replace(FIXED, clocks=None))
    chips.grant(world.owner, world.bob, 9999, "")
    sunday, monday, tuesday = "2030-01-06 15:00", "2030-01-06 17:00", "2030-01-08 01:00"
    for moment in sunday, monday, tuesday:
        time_machine.move_to(f"{moment}+00:00")
        play_hand(room)
    for _ in range(2):
        clubs.start_season(world.admin, ending=1)
    play_hand(room)
    world.club.refresh_from_db()
    nets = {
        period: [member.net for member in standings.standings(world.club, period)]
        for period in standings.Period
    }
    assert nets == {"day": [60, -60], "week": [90, -90], "season": [30, -30], "all": [120, -120]}
    assert world.club.season == 2
