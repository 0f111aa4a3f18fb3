"""What the tools do inside an installation's own Django: seat players, and read the books.

`python -m tools.harness.backstage '["function", argument, …]'` prints its result as JSON.
"""

import gc
import json
import os
import sys
import time
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "niuniu.settings"
django.setup()

from django.db import connections, transaction
from django.db.models import Sum
from django.test import Client
from django.utils import timezone

from accounts.actions import create_without_login, keep_as_account
from accounts.models import User
from clubs.actions import clubs, members
from clubs.ledger.books import Entry, available, post
from clubs.models import Account, Charge, Club, LuckCard, Member, Reason, Transfer
from common import sql
from tables import jobs
from tables.actions import hosting, players, rooms
from tables.actions.table import run
from tables.engine.rules import rules_file
from tables.engine.rules.house import Rules
from tables.engine.table.commands import Tick, Vacate
from tables.models import Hand, Notice, Room
from tables.nights import jobs as night_jobs
from tables.nights import plans
from tables.nights.models import Night
from tables.nights.rounds import advance

from . import ageing

STARTING_CHIPS = 10_000_000


def _session_of(user: User) -> str:
    (client := Client()).force_login(user)
    return client.cookies["sessionid"].value


def _guest(name: str) -> tuple[User, str]:
    return (user := create_without_login(User.Kind.GUEST, name)), _session_of(user)


def _the_club() -> Club:
    return Club.objects.last() or _new_club()


def _new_club() -> Club:
    club = clubs.found(_guest("Owner")[0], "Benchmark").club
    club.starting_chips = STARTING_CHIPS
    club.save()
    return club


def open_tables(
    count: int,
    settings: dict[str, Any],
    people: int | list[str] = 4,
    bots: int = 0,
    pros: bool = False,
) -> list[dict[str, Any]]:
    """Rooms in the installation's newest club, each with its players signed in and seated."""
    club, rules, tables = _the_club(), rules_file.from_dict(settings), []
    for _ in range(count):
        tables.append(_open_table(club, rules, people, bots, pros))
        time.sleep(0.005)  # The server's turn. It would take one long wait for an outage.
    return tables


@transaction.atomic
def _open_table(
    club: Club, rules: Rules, people: int | list[str], bots: int, pros: bool
) -> dict[str, Any]:
    first = club.members.count()
    names = people if isinstance(people, list) else [f"玩家{first + n}" for n in range(people)]
    guests = [_guest(name) for name in names]
    seated = [members.join(user, club) for user, _ in guests]
    room = rooms.open_room(seated[0], rules)
    for member in seated:
        players.sit(room.pk, member.pk, rules.most_buy_in)
    for _ in range(bots):
        hosting.add_bot(room.pk, seated[0].pk, is_strong=pros)
    sessions = [
        {"member": member.pk, "session": session}
        for member, (_, session) in zip(seated, guests, strict=True)
    ]
    return {"room": room.pk, "token": room.token, "club": club.pk, "players": sessions}


@transaction.atomic
def plan_night(people: int, settings: dict[str, Any], rounds: int, prize: int) -> dict[str, Any]:
    """Everyone is here, and it has begun: until then it would wait for a clock that is set back."""
    club, rules = _the_club(), rules_file.to_dict(rules_file.from_dict(settings))
    plan = {"name": "Night", "starts_at": timezone.now(), "rounds": rounds, "prize_chips": prize}
    owner = club.members.get(role=Member.Role.OWNER)
    night = plans.save(owner, Night(is_tournament=True, stored_rules=rules), plan, [])
    guests = [_guest(f"N{night.pk} guest {n + 1}") for n in range(people)]
    for user, _ in guests:
        plans.answer(members.join(user, club), night, is_coming=True)
    advance(night.pk)
    named = [(user.name, session) for user, session in guests]
    return {"id": night.pk, "token": night.token, "guests": named}


def prizes(night_id: int) -> list[tuple[str, int]]:
    paid = Transfer.objects.filter(reason=Reason.PRIZE, key=f"night:{night_id}")
    return [(str(transfer.target.member), transfer.amount) for transfer in paid]


def repeat_jobs() -> None:
    """Run every job again, as a broker that delivered its messages twice would."""
    for room in Room.objects.all():
        run(room.pk, Tick())
        jobs.post_match_fees(room.club_id)
        jobs.post_quit_penalties(room.club_id)
    for night in Night.objects.all():
        night_jobs.advance_night(night.pk)


@sql.snapshot()
def books() -> dict[str, Any]:
    rewards = [
        *Transfer.objects.filter(reason=Reason.REWARD).values_list("key", flat=True),
        *LuckCard.objects.values_list("key", flat=True),
    ]
    return {
        "hands": [{"room": hand.room_id, **json.loads(hand.record)} for hand in Hand.objects.all()],
        "started": {room.pk: room.table.next_number - 1 for room in Room.objects.all()},
        "owed": Charge.objects.count(),
        "total": int(Account.objects.aggregate(total=Sum("balance"))["total"]),
        "rewards": rewards,
    }


def grow_old(room_id: int, hands: int, people: int, old_rooms: int, unclaimed_days: int) -> None:
    ageing.grow_old(Room.objects.get(pk=room_id), hands, people, old_rooms, unclaimed_days)


@transaction.atomic
def cast_old_club(room_id: int, username: str, password: str, notices: int) -> dict[str, Any]:
    """The old rooms' opener gets an account, notices and a phone. Later tables are elsewhere."""
    room = Room.objects.get(pk=room_id)
    club, regular = room.club, room.seats.latest("member").member
    for _ in range(2):  # The hand is played out, and then the seats are given up.
        run(room_id, Vacate())
    # The copied hands leave chips on their stack. They would pass for seated, and a merge would
    # then keep their membership, and have only the guest's few rows to move.
    stack, wallet = Account.stack(regular.pk, room_id), Account.wallet(regular.pk)
    with transaction.atomic():
        left = Entry(stack, wallet, available(stack), Reason.STAND_UP, "old club")
        post(club.pk, [left])
    keep_as_account(regular.user, username, password)
    Notice.objects.bulk_create(
        Notice(member=regular, room=each, kind=Notice.Kind.LAST_CHANCE, facts={})
        for each in club.rooms.defer("state")[:notices]
    )
    guest, phone = _guest("New phone")
    members.join(guest, club)
    _new_club()
    return {
        "owner": _session_of(club.members.get(role=Member.Role.OWNER).user),
        "regular": _session_of(regular.user),
        "phone": phone,
        "guest": guest.pk,
        "members": list(club.members.filter(role=Member.Role.MEMBER).values_list("pk", flat=True)),
    }


if __name__ == "__main__":
    name, *arguments = json.loads(sys.argv[1])
    print(json.dumps(globals()[name](*arguments)))
    connections.close_all()
    gc.freeze()  # Or collecting all that was imported takes a quarter of this process's time.
