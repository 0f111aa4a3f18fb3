"""A club with an owner, an admin and two members, made through the real actions."""

import time

import time_machine

from accounts.actions import create_without_login
from accounts.models import User
from clubs.actions import clubs, members
from clubs.ledger import books
from clubs.models import Account, AdminAct, Reason
from tables.actions import players, rooms
from tables.actions.table import run
from tables.engine.hand import play
from tables.engine.hand.state import Phase
from tables.engine.table.commands import Play, Ready, Tick
from tables.history.audit import audit
from tables.models import Room
from tests.support.client import Client
from tests.support.engine import FIXED

PASSWORD = "correct horse"
BULL_8, BULL_5, NO_BULL = "KS QS JS 3S 5S", "KH QH JH 2H 3H", "5C 6C 8C KC QC"


def person(name):
    return User.objects.create_user(name.lower(), password=PASSWORD, nickname=name)


def guest(name):
    return create_without_login(User.Kind.GUEST, name)


def client_of(who):
    client = Client()
    if who is not None:
        client.force_login(getattr(who, "user", who))
    return client


def wallet(member):
    return books.available(Account.wallet(member.pk))


def table_of(room):
    return Room.objects.get(pk=room.pk).table


def start_hand(room):
    table = table_of(room)
    for seat in table.seats:
        run(room.pk, Ready(seat.person.member, table.hand_number))


def move(room, member, made):
    run(room.pk, Play(member.pk, table_of(room).hand_number, made))


def play_until(room, phase=Phase.READY):
    """Everyone makes the default move, by their own hand."""
    while (hand := table_of(room).running) and hand.phase is not phase:
        seat = hand.waiting_for()[0]
        run(room.pk, Play(hand.player(seat).member, hand.number, play.default_move(hand, seat)))


def play_hand(room):
    start_hand(room)
    play_until(room)


def run_out_the_clock(room):
    with time_machine.travel(max(table_of(room).due_at, time.time()) + 0.01):
        run(room.pk, Tick())


def post_charges(club):
    for reason in Reason.FEE, Reason.PENALTY:
        books.post_charges(club.pk, reason)


def assert_clean_audit():
    assert audit().faults == []


class World:
    def __init__(self):
        self.owner = clubs.found(person("Owner"), "Friday")
        self.club = self.owner.club
        self.admin, self.ann, self.bob = (self.join(name) for name in ("Admin", "Ann", "Bob"))
        members.moderate(self.owner, AdminAct.Kind.PROMOTE, [self.admin.pk])
        self.admin.refresh_from_db()

    def join(self, name):
        return members.join(person(name), self.club)

    def room(self, *seated, rules=FIXED, stack=1000):
        room = rooms.open_room(seated[0] if seated else self.owner, rules)
        for member in seated:
            players.sit(room.pk, member.pk, stack)
        return room

    def set(self, **values):
        clubs.change_settings(self.owner, values)
        self.club.refresh_from_db()
        for member in self.owner, self.admin, self.ann, self.bob:
            member.refresh_from_db()
