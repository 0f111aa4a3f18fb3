"""The way of every action: take the table, ask the engine, write, and announce after commit."""

import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from clubs.ledger import books
from clubs.rewards.task_lines import Line
from common import broadcast, internals, sql
from common.errors import Refused
from tables.engine import codec, flow, views
from tables.engine.errors import Illegal
from tables.engine.table.commands import Close, Command, SetAway, Sit
from tables.engine.table.events import (
    Event,
    HandEnded,
    SatDown,
    SittingBegan,
    SittingEnded,
    StackReturned,
    StoodUp,
    ToppedUp,
)
from tables.engine.table.state import Table
from tables.models import Notice, Room
from tables.notices import writing as notices

from . import seats, settlement, sittings, states
from .states import State

_READ = "SELECT club_id, version, revision, state FROM tables_room WHERE id = %s"
_SWAP = (
    "UPDATE tables_room SET version = version + 1, revision = %s, due_at = %s, state = %s "
    "WHERE id = %s AND version = %s AND state = %s"
)
FRESH_SECONDS = 0.1
TaskLines = Mapping[int, tuple[Line, ...]]


def new_seed() -> str:
    return secrets.token_hex(32)


class _Outcome(NamedTuple):
    before: Table
    now: float
    after: Table
    events: list[Event]

    @property
    def is_fresh(self) -> bool:
        """A long wait for the lock must not come off the next turn's clock."""
        return abs(time.time() - self.now) < FRESH_SECONDS


class LockedTable:
    def __init__(self, room_id: int) -> None:
        self.room_id = room_id
        ((self.club_id, *stored),) = sql.fetch(_READ + sql.for_update(), room_id)
        self._as_read = states.parse(room_id, *stored)
        self.table, self._revision = self._as_read.table, self._as_read.revision
        self._task_lines: TaskLines = {}

    def room(self) -> Room:
        return Room.objects.defer("state").get(pk=self.room_id)

    def apply(self, command: Command, foreseen: _Outcome | None = None) -> None:
        """What was `foreseen` for this command is used if the table is still as it was then."""
        if foreseen and foreseen.before is self.table and foreseen.is_fresh:
            self.table, events = foreseen.after, foreseen.events
        else:
            allowance = partial(settlement.allowance, self.club_id)
            try:
                self.table, events = flow.apply(
                    self.table, command, time.time(), new_seed, allowance
                )
            except Illegal as illegal:
                raise Refused(illegal.message, **illegal.params) from None
        for event in events:
            self._follow(event)

    def _follow(self, event: Event) -> None:
        rules = self.table.rules
        if isinstance(event, HandEnded):
            self._task_lines = settlement.close_books(self.club_id, self.room_id, event, rules)
        elif isinstance(event, SatDown | ToppedUp | StoodUp | StackReturned):
            seats.follow(self.club_id, self.room_id, self._as_read.version + 1, event, rules)
        elif isinstance(event, SittingBegan | SittingEnded):
            sittings.follow(self.club_id, self.room_id, event)
        notices.follow(self.club_id, self.room_id, self.table, event)

    def change_host(self, heir_id: int) -> None:
        """Until one of the heir's pages says that they are there, they count as away."""
        told = {*notices.people_at(self.table), self.room().host_id, heir_id}
        self.change_room(host_id=heir_id)
        seat = self.table.find(heir_id)
        self.apply(SetAway(heir_id, away=seat is None or seat.away, is_host=True))
        notices.tell(self.room_id, told, Notice.Kind.HOST, about=heir_id)

    def change_room(self, **fields: Any) -> None:
        if fields:
            Room.objects.filter(pk=self.room_id).update(**fields)
        self._revision += 1

    def close(self) -> None:
        self.apply(Close())
        self.change_room(code=None)

    def save(self) -> None:
        before = self._as_read
        if (self._revision, self.table) != (before.revision, before.table):
            is_saved = _swap(before, self.table, self._revision, self._task_lines)
            assert is_saved, "a locked table cannot have changed"


def lock_in_order(rooms: QuerySet[Room]) -> list[int]:
    """Several rooms are locked at once and by id, before any of them takes the ledger's lock."""
    chosen = Room.objects.filter(pk__in=rooms.values("pk")).order_by("pk")
    return list(chosen.select_for_update(no_key=True).values_list("pk", flat=True))


@contextmanager
def locked(room_id: int) -> Iterator[LockedTable]:
    with transaction.atomic():
        live = LockedTable(room_id)
        yield live
        live.save()


@contextmanager
def locked_alone(room_id: int) -> Iterator[LockedTable]:
    """For commands that touch the chips of nobody but those seated, and so hold up no other table.

    Inside a wider transaction, which may touch anything, it is the same as `locked`.
    """
    is_alone = not internals.is_in_transaction()
    with locked(room_id) as live:
        people = [seat.person.member for seat in live.table.seats if not seat.person.is_bot]
        with books.only_among(people) if is_alone else nullcontext():
            yield live


def run(room_id: int, command: Command) -> None:
    """Most moves change the table and nothing else, and need only one statement."""
    seen = states.last_seen(room_id)
    outcome = _foresee(seen.table, command) if seen else None
    is_plain = outcome and not outcome.events and outcome.after != outcome.before
    if seen and outcome and is_plain and _swap(seen, outcome.after, seen.revision, {}):
        return
    with (locked if isinstance(command, Sit) else locked_alone)(room_id) as live:
        live.apply(command, outcome)


def _foresee(table: Table, command: Command) -> _Outcome | None:
    """None for a refusal, which may be out of date, and for a win from bots, which is limited."""
    now, asked = time.time(), []

    def allowance(member_id: int) -> int:
        asked.append(member_id)
        return 0

    try:
        after, events = flow.apply(table, command, now, new_seed, allowance)
    except Illegal:
        return None
    return None if asked else _Outcome(table, now, after, events)


def _swap(before: State, table: Table, revision: int, task_lines: TaskLines) -> bool:
    """Store and announce the table, unless the room is no longer as it was `before`.

    The text is compared too, because a version that was rolled back is used again.
    """
    room_id, text = before.room_id, codec.dumps(table)
    with internals.mark_for_rollback_on_error():
        if not sql.execute(
            _SWAP, revision, table.due_at, text, room_id, before.version, before.text
        ):
            return False
    after = states.remember(State(room_id, before.version + 1, revision, text, table))
    if revision != before.revision or not views.is_unseen_change(before.table, table):
        update = {
            "type": "table",
            "version": after.version,
            "revision": revision,
            "state": text,
            "tasks": list(task_lines.items()),
        }
        broadcast.after_commit(broadcast.room_group(room_id), update)
    return True
