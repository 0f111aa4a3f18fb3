"""Celery's work. Its messages are disposable: the database says what is due, again and again."""

import time
from datetime import UTC, datetime
from itertools import cycle

from celery import shared_task

from clubs.ledger import books
from clubs.models import Reason
from common.chores import doing
from tables.actions import outages

from .actions import backoff, clocks, idle
from .actions.rows import stretches

SWEEP_SECONDS = 0.5
IDLE_LOOK_SECONDS = 10
SITTINGS_LOOK_SECONDS = 10
STEPS_IN_A_SWEEP = 5
STEP_SECONDS = SWEEP_SECONDS / STEPS_IN_A_SWEEP
STALE_SECONDS = 2
"""A job not begun by then is dropped, since a later sweep has asked for the same."""


@shared_task
def sweep() -> None:
    # Looking one sweep ahead lets a clock end on time, with no countdown for the many turns
    # that are played before theirs ends.
    with outages.noting_failed_saves():
        due = clocks.due_before(time.time() + SWEEP_SECONDS)
    for room_id, due_at in due:
        if not backoff.is_resting(f"room:{room_id}"):
            eta = datetime.fromtimestamp(due_at, UTC)
            run_clock.apply_async((room_id,), eta=eta, expires=STALE_SECONDS)
    for club_id, reason in books.charges_due():
        if not backoff.is_resting(f"{reason}:{club_id}"):
            job = post_match_fees if reason == Reason.FEE else post_quit_penalties
            job.apply_async((club_id,), expires=STALE_SECONDS)
    rested = [each for each in doing.waiting() if not backoff.is_resting(f"chore:{each}")]
    for step, chore_id in zip(range(STEPS_IN_A_SWEEP), cycle(rested)):
        wait = step * STEP_SECONDS
        do_chore.apply_async((chore_id,), countdown=wait, expires=STALE_SECONDS)


@shared_task
def do_chore(chore_id: int) -> None:
    with backoff.counted(f"chore:{chore_id}"):
        doing.take_a_step(chore_id)


@shared_task
def run_clock(room_id: int, weighed: dict[str, int] | None = None) -> None:
    with backoff.counted(f"room:{room_id}"):
        if answer := clocks.tick(room_id, weighed):
            answer.add_done_callback(
                lambda done: run_clock.apply_async((room_id, done.result()), expires=STALE_SECONDS)
            )


@shared_task
def look_for_idle_rooms() -> None:
    for room_id in idle.due():
        if not backoff.is_resting(f"room:{room_id}"):
            vacate_room.apply_async((room_id,), expires=STALE_SECONDS)


@shared_task
def vacate_room(room_id: int) -> None:
    with backoff.counted(f"room:{room_id}"):
        idle.vacate(room_id)


@shared_task
def look_for_sittings_to_count() -> None:
    for turn, (room_id, number) in enumerate(sorted(stretches.due())):
        if not backoff.is_resting(f"sitting:{room_id}"):
            _count_after(turn * STEP_SECONDS, room_id, number)


@shared_task
def count_sitting(room_id: int, number: int) -> None:
    with backoff.counted(f"sitting:{room_id}"):
        if stretches.count(room_id, number):
            _count_after(STEP_SECONDS, room_id, number)


def _count_after(seconds: float, room_id: int, number: int) -> None:
    count_sitting.apply_async((room_id, number), countdown=seconds, expires=seconds + STALE_SECONDS)


@shared_task
def post_match_fees(club_id: int) -> None:
    _post_charges(club_id, Reason.FEE)


@shared_task
def post_quit_penalties(club_id: int) -> None:
    _post_charges(club_id, Reason.PENALTY)


def _post_charges(club_id: int, reason: Reason) -> None:
    with backoff.counted(f"{reason}:{club_id}"):
        books.post_charges(club_id, reason)
