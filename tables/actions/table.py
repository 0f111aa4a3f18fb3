"""The way of every action: lock the table, ask the engine, write, and announce after commit."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from clubs.task_lines import Line
from common import broadcast, sql
from common.errors import Refused
from tables.engine import flow, views
from tables.engine.commands import Command, Event, HandEnded
from tables.engine.errors import Illegal
from tables.models import Room

from . import seats, settlement, states

_READ = "SELECT club_id, revision, version, state FROM tables_room WHERE id = %s"
_WRITE = "UPDATE tables_room SET revision = %s, version = %s, due_at = %s, state = %s WHERE id = %s"


def new_seed() -> str:
    return secrets.token_hex(32)


class LockedTable:
    def __init__(self, room_id: int) -> None:
        self.room_id = room_id
        ((self.club_id, self._revision, self._version, state),) = sql.fetch(
            _READ + sql.for_update(), room_id
        )
        self.table = states.parse(room_id, state)
        self._as_read = self.table, self._revision
        self._task_lines: dict[int, tuple[Line, ...]] = {}

    def room(self) -> Room:
        return Room.objects.defer("state").get(pk=self.room_id)

    def apply(self, command: Command) -> None:
        try:
            self.table, events = flow.apply(self.table, command, time.time(), new_seed())
        except Illegal as illegal:
            raise Refused(illegal.message, **illegal.params) from None
        if events:
            self._follow(events)

    @transaction.atomic
    def _follow(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, HandEnded):
                self._task_lines = settlement.close_books(
                    self.club_id, self.room_id, event, self.table.rules
                )
            else:
                seats.follow(self.club_id, self.room_id, self._version + 1, event, self.table.rules)

    def change_room(self, **fields: Any) -> None:
        Room.objects.filter(pk=self.room_id).update(**fields)
        self._revision += 1

    def save(self) -> None:
        before, revision = self._as_read
        if self._revision == revision and self.table == before:
            return
        version, state = self._version + 1, states.serialise(self.room_id, self.table)
        sql.execute(_WRITE, self._revision, version, self.table.due_at, state, self.room_id)
        if self._revision == revision and views.is_unseen_change(before, self.table):
            return
        update = {
            "type": "table",
            "version": version,
            "revision": self._revision,
            "state": state,
            "tasks": list(self._task_lines.items()),
        }
        broadcast.after_commit(broadcast.room_group(self.room_id), update)


@contextmanager
def locked(room_id: int) -> Iterator[LockedTable]:
    with transaction.atomic():
        live = LockedTable(room_id)
        yield live
        live.save()


def run(room_id: int, command: Command) -> None:
    """`locked` for one command, without the savepoint that would double a plain move's queries.

    A command that fails has written nothing, so its error is carried past the block, where it
    cannot roll back the other actions that share the commit.
    """
    with transaction.atomic(savepoint=False):
        try:
            live = LockedTable(room_id)
            live.apply(command)
        except Exception as error:
            failure = error
        else:
            live.save()
            return
    raise failure
