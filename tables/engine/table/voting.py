"""Ending a sitting early (解散投票): anyone may propose it, and a majority decides."""

from tables.engine.errors import Illegal
from tables.engine.values import replace

from .commands import Vote
from .events import Event, PollClosed
from .state import Poll, Seat, Table

POLL_SECONDS = 45


def why_no_proposal(table: Table, seat: Seat) -> Illegal | None:
    has_begun = (table.played or table.running) and not table.is_match
    if not has_begun or table.is_last_hand or table.closed or table.poll or not seat.is_person:
        return Illegal("It is not the time for that.")
    if table.polled_in == table.hand_number:
        return Illegal("That has just been voted on. Play a hand first.")
    return None


def propose(table: Table, member: int, now: float) -> Table:
    if table.poll:  # Two who propose at once agree.
        return vote(table, Vote(member, agrees=True))
    if refusal := why_no_proposal(table, table.seat_of(member)):
        raise refusal
    return replace(table, poll=Poll(now + POLL_SECONDS, (member,)))


def may_vote(table: Table, seat: Seat) -> bool:
    poll = table.poll
    return bool(poll and seat.is_person and seat.person.member not in poll.ayes + poll.noes)


def vote(table: Table, command: Vote) -> Table:
    poll, member = table.poll, command.member
    if poll is None:
        raise Illegal("The vote is over.")
    if not may_vote(table, table.seat_of(member)):
        return table
    if command.agrees:
        return replace(table, poll=replace(poll, ayes=(*poll.ayes, member)))
    return replace(table, poll=replace(poll, noes=(*poll.noes, member)))


def counted(table: Table, now: float, events: list[Event]) -> Table:
    """Close the poll if it is decided or its time is up.

    To pass it takes most of those seated, or when time is up, most of those who are there.
    """
    poll = table.poll
    if poll is None:
        return table
    is_late, voted = now >= poll.closes_at, poll.ayes + poll.noes
    voters = {
        seat.person.member
        for seat in table.seats
        if seat.is_person
        and (seat.person.member in voted or not (is_late and (seat.away or seat.autoplay)))
    }
    passed = 2 * len(voters.intersection(poll.ayes)) > len(voters)
    if not (passed or is_late or 2 * len(voters.intersection(poll.noes)) >= len(voters)):
        return table
    events.append(PollClosed(passed))
    return replace(table, poll=None, is_last_hand=passed, polled_in=table.hand_number)
