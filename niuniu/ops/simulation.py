"""Bots playing real hands, through the same actions as people."""

import time
from collections.abc import Iterator

from django.db import transaction

from accounts.actions import create_without_login
from accounts.models import User
from clubs.actions import clubs
from tables.actions import hosting, rooms
from tables.actions.table import locked
from tables.engine import views
from tables.engine.rules.house import Rules
from tables.engine.table import bots
from tables.engine.table.commands import PlayAgain
from tables.models import Room

RESTS_PER_TURN = 5


@transaction.atomic
def open_table(rules: Rules, players: int) -> Room:
    """A room in a new club of its own, so that no real club's books are touched."""
    host = clubs.found(create_without_login(User.Kind.GUEST, "Simulation"), "Simulation")
    room = rooms.create(host, rules, "")
    for _ in range(players):
        hosting.add_bot(room.pk, host.pk)
    return room


def play(room: Room, hands: int, *, gives_way: bool = False) -> Iterator[None]:
    """Have the bots play so many hands, and yield as each ends.

    A seat's turn is a transaction, as it is for a person. SQLite's writers do not queue, but try
    again and again. To give way to a server, the simulation leaves the database free for most of
    the time.
    """
    members = list(room.seats.values_list("member_id", flat=True))
    last_ended = 0
    while last_ended < hands:
        for member in members:
            with locked(room.pk) as live:
                began_at = time.monotonic()
                if live.table.sitting_is_over:
                    live.apply(PlayAgain(member, live.table.sitting))
                public, own = views.public(live.table), views.own(live.table, member)
                for command in bots.decide(public, own, member):
                    live.apply(command)
            if gives_way:
                time.sleep(RESTS_PER_TURN * (time.monotonic() - began_at))
            if (hand := live.table.hand) and hand.is_over and hand.number > last_ended:
                last_ended = hand.number
                yield
                break
    hosting.close(room.pk, room.host_id)
