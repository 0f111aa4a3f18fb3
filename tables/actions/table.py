"""The way of every action: ask the engine, swap the table, write its rows, and announce.

A table is only ever written by compare and swap. `run` tries with the table as this process last
saw it. If that misses, it reads the table under the room's lock, where a swap cannot miss.
"""

import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from clubs.ledger import books
from clubs.rewards.task_lines import Line
from common import broadcast, internals
from common.errors import Refused
from tables.engine import flow
from tables.engine.table.commands import Close, Command, SetAway
from tables.engine.table.events import (
    Event,
    HandEnded,
    HandUndone,
    SatDown,
    SittingBegan,
    SittingEnded,
    StackReturned,
    StoodUp,
    ToppedUp,
)
from tables.engine.table.state import Table
from tables.engine.views import is_unseen_change
from tables.models import Notice, Room
from tables.notices import writing as notices

from . import states
from .refusing import refusing_the_illegal
from .rows import seats, settlement, sittings
from .states import State

TaskLines = Mapping[int, tuple[Line, ...]]


def new_seed() -> str:
    return secrets.token_hex(32)


class _MissedError(Exception):
    """The table that a command was tried on may not be the stored one."""


class LiveTable:
    def __init__(self, state: State, *, is_locked: bool) -> None:
        self.room_id, self.club_id, self.table = state.room_id, state.club_id, state.table
        self._found = self._saved = state
        self._revision, self._is_locked = state.revision, is_locked
        self._task_lines: TaskLines = {}

    def room(self) -> Room:
        return Room.objects.defer("state").get(pk=self.room_id)

    def apply(self, command: Command) -> None:
        with refusing_the_illegal():
            self.table, events = flow.apply(
                self.table, command, time.time(), new_seed, self._allowance
            )
        if events:
            with nullcontext() if self._is_locked else _alone(self._found.table):
                self._swap()  # First, because a room is locked before the ledger.
                for event in events:
                    self._follow(event)

    def _allowance(self, member_id: int) -> int:
        if not self._is_locked:  # It takes the ledger's lock, which must not come first.
            raise _MissedError
        return settlement.allowance(self.club_id, member_id)

    def _swap(self) -> None:
        if not (swapped := states.swap(self._saved, self.table, self._revision)):
            raise _MissedError
        self._saved = swapped

    def _follow(self, event: Event) -> None:
        rules = self.table.rules
        if isinstance(event, HandEnded):
            self._task_lines = settlement.close_books(self.club_id, self.room_id, event, rules)
        elif isinstance(event, HandUndone):
            settlement.take_back(self.club_id, self.room_id, event.number)
            sittings.reopen(self.room_id, event)
        elif isinstance(event, SatDown | ToppedUp | StoodUp | StackReturned):
            seats.follow(self.club_id, self.room_id, self._saved.version, event, self.table)
        elif isinstance(event, SittingBegan | SittingEnded):
            sittings.follow(self.club_id, self.room_id, event)
        notices.follow(self.club_id, self.room_id, self.table, event)

    def change_host(self, heir_id: int) -> None:
        """Make the heir the host. They count as away until a page of theirs says otherwise."""
        told = {*notices.people_at(self.table), self.room().host_id, heir_id}
        self.change_room(host_id=heir_id)
        seat = self.table.find(heir_id)
        is_real = self.table.real_cards is not None
        self.apply(SetAway(heir_id, away=seat is None or seat.away or is_real, is_host=True))
        notices.tell(self.room_id, told, Notice.Kind.HOST, heir_id, scores=is_real)

    def change_room(self, **fields: Any) -> None:
        if fields:
            Room.objects.filter(pk=self.room_id).update(**fields)
        self._revision += 1

    def close(self) -> None:
        self.apply(Close())
        self.change_room(code=None)

    def save(self) -> None:
        """Store what is not yet stored, and have it announced after the commit."""
        if (self._revision, self.table) != (self._saved.revision, self._saved.table):
            self._swap()
        before, after = self._found, self._saved
        if after is before:
            if not self._is_locked:  # No swap has shown that there was nothing to do.
                raise _MissedError
        elif after.revision != before.revision or not is_unseen_change(before.table, after.table):
            update = {"type": "table", "row": after.row, "tasks": list(self._task_lines.items())}
            broadcast.after_commit(broadcast.room_group(self.room_id), update)


def lock_in_order(rooms: QuerySet[Room]) -> list[int]:
    """Lock rooms in order of id, and return the ids. Do it before any takes the ledger's lock."""
    chosen = Room.objects.filter(pk__in=rooms.values("pk")).order_by("pk")
    return list(chosen.select_for_update(no_key=True).values_list("pk", flat=True))


@contextmanager
def locked(room_id: int) -> Iterator[LiveTable]:
    with transaction.atomic():
        live = LiveTable(states.read_and_lock(room_id), is_locked=True)
        yield live
        live.save()


@contextmanager
def locked_alone(room_id: int) -> Iterator[LiveTable]:
    """Lock a room for commands that touch only its players' chips, holding up no other table.

    Inside a wider transaction, which may touch anything, it is the same as `locked`.
    """
    is_alone = not internals.is_in_transaction()
    with locked(room_id) as live, _among_those_at(live.table) if is_alone else nullcontext():
        yield live


@contextmanager
def _alone(table: Table) -> Iterator[None]:
    """Open a transaction like `locked_alone`'s, but lock the room by swapping its table."""
    is_alone = not internals.is_in_transaction()
    with transaction.atomic(), _among_those_at(table) if is_alone else nullcontext():
        yield


def _among_those_at(table: Table) -> AbstractContextManager[None]:
    return books.only_among(seat.person.member for seat in table.seats if not seat.person.is_bot)


def run(room_id: int, command: Command) -> None:
    """Carry out and store a command that touches the chips of nobody but those seated.

    Most have no events, and need one statement.
    """
    if seen := states.last_seen(room_id):
        with suppress(_MissedError, Refused):  # A refusal may be out of date too.
            live = LiveTable(seen, is_locked=False)
            live.apply(command)
            live.save()
            return
    with locked_alone(room_id) as live:
        live.apply(command)
