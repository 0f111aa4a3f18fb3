"""Giving the benchmark's club a past. Playing it out would take many times longer."""

import random
from datetime import timedelta
from functools import reduce
from itertools import product
from operator import or_
from typing import Any

import time_machine
from django.db import transaction
from django.utils import timezone

from accounts.actions import create_without_login
from accounts.models import User
from clubs import standings
from clubs.actions import members
from clubs.ledger import books
from clubs.models import Account, AdminAct, Member, Progress, Reason, Task, Transfer
from clubs.periods import this_evening
from common import sql
from tables.actions import players, rooms
from tables.actions.rows import stretches
from tables.actions.rows.scoresheet import Scoresheet
from tables.actions.table import new_seed, run
from tables.engine import codec
from tables.engine.rules.house import FOUR, Rules
from tables.engine.table.commands import Leave
from tables.engine.values import replace
from tables.models import ChatLine, Hand, Participation, Result, Room, Stretch
from tables.rule_words import differences

HANDS_A_DAY = 300
HANDS_A_SITTING = 10
OTHERS_A_DAY = 20


def grow_old(room: Room, hands: int, people: int, old_rooms: int, unclaimed_days: int) -> None:
    """The room's host becomes an admin. The audit is not meant to pass afterwards.

    The last to have sat down there has opened all the old rooms, and the two have sat in each.
    """
    club, host, rules = room.club, room.host, room.table.rules
    regular = room.seats.latest("member").member
    Member.objects.filter(pk=host.pk).update(role=Member.Role.ADMIN)
    with transaction.atomic():
        for n in range(people - club.members.count()):
            members.join(create_without_login(User.Kind.GUEST, f"亲戚{n}"), club)
        _leave_rooms(old_rooms, rules, host, regular)
        Progress.objects.bulk_create(
            Progress(member_id=member, task=task, count=task.target, period=str(day))
            for member in club.members.filter(seats__isnull=False).values_list("pk", flat=True)
            for task in club.tasks.filter(kind=Task.Kind.DAILY)
            for day in (club.today() - timedelta(days=n + 1) for n in range(unclaimed_days))
        )
    _copy_hands(room, hands)


def _leave_rooms(count: int, rules: Rules, admin: Member, opener: Member) -> None:
    """Each is still open, and has a name, some chat and a line in the club's log."""
    first, club, both = rooms.create(opener, rules, ""), opener.club, (admin, opener)
    for member in both:
        players.sit(first.pk, member.pk, rules.least_buy_in)
        run(first.pk, Leave(member.pk))
    first.refresh_from_db()
    copies = Room.objects.bulk_create(
        Room(
            club=club,
            host=opener,
            opened_by=opener,
            name=f"{opener.name}的第{n}局",
            code=f"{n:09}",
            state=first.state,
        )
        for n in range(count - 1)
    )
    for copy, member in product(copies, both):
        stack = Account.stack(member.pk, copy.pk)
        books.open_account(stack, Account.Kind.STACK, club.pk, member.pk)
    ChatLine.objects.bulk_create(
        ChatLine(room=copy, member=member, kind=ChatLine.Kind.TEXT, text="好牌")
        for copy, member in product(copies, both)
    )
    changes = differences(FOUR, rules)
    AdminAct.objects.bulk_create(
        AdminAct(club=club, actor=opener, kind=AdminAct.Kind.RULES, note=copy.name, changes=changes)
        for copy in copies
    )


def _copy_hands(room: Room, total: int) -> None:
    """Each copy has its participations, totals and transfers, so the indexes are life-size."""
    models = [
        (
            hand.record,
            list(hand.participations.all()),
            list(Transfer.objects.filter(hand_id=hand.pk)),
        )
        for hand in room.hands.order_by("pk")[:HANDS_A_DAY]
    ]
    # A closed room of its own, so that the copies' numbers clash with no live table's.
    shelf = Room.objects.create(
        opened_by=room.host,
        club=room.club,
        host=room.host,
        state=codec.dumps(replace(room.table, seats=(), hand=None, seed=new_seed())),
    )
    today, everyone = timezone.now(), list(room.club.members.values_list("pk", flat=True))
    while (stored := Hand.objects.count()) < total:
        day = today - timedelta(days=(total - stored) // HANDS_A_DAY + 1)
        with time_machine.travel(day), transaction.atomic():
            _copy_a_day(shelf, models, stored, min(HANDS_A_DAY, total - stored))
            _count_others(shelf, stored, random.sample(everyone, OTHERS_A_DAY))


def _count_others(shelf: Room, stored: int, others: list[int]) -> None:
    """Two sittings of ten, which have no stored hands, so that every member is in the standings."""
    club, now = shelf.club, timezone.now()
    for half, people in enumerate((others[::2], others[1::2])):
        nets = {member: random.randint(-99, 99) for member in people}
        standings.count_chips(club, nets, {})
        sitting = {"room": shelf, "sitting": 10**8 + stored + half, "season": club.season}
        sheet = Scoresheet(Stretch(club=club, evening=this_evening(club), **sitting))
        sheet.add_hand(
            [
                Result(member_id=m, hands=1, score=n, net=n * standings.PARTS)
                for m, n in nets.items()
            ],
            now,
        )
        sheet.save()


def _copy_a_day(shelf: Room, models: list[Any], stored: int, count: int) -> None:
    now, chosen = timezone.now(), [models[n % len(models)] for n in range(count)]
    hands = Hand.objects.bulk_create(
        Hand(
            club=shelf.club,
            room=shelf,
            number=stored + n,
            sitting=(stored + n) // HANDS_A_SITTING,
            luck_cap=0,
            ended_at=now,
            count_at=now,
            classes=reduce(or_, (part.classes for part in parts)),
            record=record,
        )
        for n, (record, parts, _) in enumerate(chosen)
    )
    copies, pool = list(zip(hands, chosen, strict=True)), Account.pool(shelf.club_id)
    parts = [
        (hand.pk, p.member_id, p.is_banker, p.net, p.classes)
        for hand, (_, parts, _) in copies
        for p in parts
    ]
    sql.insert(Participation, "hand_id member_id is_banker net classes", parts)
    entries = [  # The pool pays every loss, so that no stack runs dry.
        books.Entry(
            source=t.source_id if t.reason == Reason.FEE else pool,
            target=pool if t.reason == Reason.FEE else t.source_id,
            amount=t.amount,
            reason=t.reason,
            key=f"copy:{hand.pk}:{t.pk}",
            hand_id=hand.pk,
        )
        for hand, (_, _, transfers) in copies
        for t in transfers
    ]
    books.post(shelf.club_id, entries)
    for _, its_parts, _ in chosen:
        standings.count_chips(shelf.club, {part.member_id: part.net for part in its_parts}, {})
    for sitting in {hand.sitting for hand in hands}:
        stretches.count(shelf.pk, sitting)
