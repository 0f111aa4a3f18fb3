"""Which buttons a viewer is shown. Each is asked of the code that would carry it out."""

from msgspec import Struct

from tables.engine.table import autoplay, queueing, seat_changes, sitting, voting
from tables.engine.table.state import Table

from .viewer import Viewer


class Offers(Struct, frozen=True):
    sit: bool = False
    add_bot: bool = False
    start: bool = False
    resume: bool = False
    stay: bool = False
    autoplay: bool = False
    propose_end: bool = False
    vote: bool = False
    queue: bool = False
    place_in_queue: int | None = None
    second_table: bool = False
    is_match: bool = False
    bots_seat: bool = False
    """A bot gives way to them, or would if they queued."""
    awaits_readers: bool = False


def offers(table: Table, viewer: Viewer, *, is_host: bool) -> Offers:
    member = viewer.person.member
    seat, add_bot = table.find(member), is_host and not seat_changes.why_no_seat(table)
    start = is_host and not sitting.why_no_start(table)
    resume = table.paused and (is_host or table.may_resume(member))
    if seat is None:
        return Offers(
            not seat_changes.why_no_seat(table, member),
            add_bot,
            start,
            resume,
            queue=not queueing.why_not(table, member),
            place_in_queue=queueing.place_of(table, member),
            second_table=viewer.may_open_rooms,
            is_match=table.is_match,
            bots_seat=queueing.displaces_a_bot(table, member),
        )
    return Offers(
        False,
        add_bot,
        start,
        resume,
        seat_changes.may_stay(table, seat),
        not (seat.autoplay or autoplay.why_not(table, seat)),
        not voting.why_no_proposal(table, seat),
        voting.may_vote(table, seat),
        is_match=table.is_match,
        awaits_readers=table.awaits_readers,
    )
