"""A casual night: ordinary rooms, opened as people come and closed once they have gone."""

from collections import Counter
from datetime import timedelta

from django.utils import timezone

from clubs.models import Member
from tables.actions import allowed_rules, rooms
from tables.actions.rows import stretches
from tables.actions.table import lock_in_order, locked
from tables.engine.table.state import Score
from tables.history.sittings import score_of
from tables.models import Hand, Notice, Room
from tables.notices.writing import people_at

from . import draw
from .models import Entry, Night

SEAT_KEPT = timedelta(minutes=2)
"""For someone who is on their way to a table."""
SHORTEST, LONGEST = timedelta(hours=2), timedelta(hours=12)
"""Between these, having a table's page open is enough to keep the night going."""
QUIET = timedelta(hours=1)
LOOK_AGAIN = timedelta(minutes=10)


def open_rooms(night: Night) -> list[Room]:
    return list(night.rooms.exclude(code=None).order_by("pk"))


def begin(night: Night, here: list[Entry]) -> None:
    night.state, night.due_at = Night.State.PLAYING, timezone.now() + SHORTEST
    night.save()
    entries = {entry.member_id: entry for entry in here}
    for group in draw.tables(list(entries), night.rules.players) if here else ():
        people = [entries[member] for member in group]
        host = min((entry.member for entry in people), key=lambda member: not member.is_admin)
        room = _open_table(night, host)
        for entry in people:
            _send(entry, room)


def find_seat(night: Night, entry: Entry) -> None:
    """Send a latecomer to the smallest company that has a free seat, or else to a new table."""
    tables = open_rooms(night)
    if table_of(entry, tables):
        return
    on_the_way = night.entries.filter(sent_at__gt=timezone.now() - SEAT_KEPT)
    taken = {}
    for room in tables:
        table = room.table
        people = {*people_at(table), *(each.member for each in table.queue)}
        people.update(each.member_id for each in on_the_way if each.sent_to_id == room.pk)
        if len(people) < table.rules.players and not room.locked:
            taken[room] = len(people)
    best = min(taken, key=lambda room: (not taken[room], taken[room]), default=None)
    _send(entry, best or _open_table(night, entry.member))


def table_of(entry: Entry, tables: list[Room]) -> Room | None:
    """Of a night's open rooms, the one in which they sit, or to which they have just been sent."""
    seated = [room for room in tables if room.table.find(entry.member_id)]
    is_on_the_way = entry.sent_at and entry.sent_at > timezone.now() - SEAT_KEPT
    sent = [room for room in tables if is_on_the_way and room.pk == entry.sent_to_id]
    return next(iter(seated + sent), None)


def _open_table(night: Night, host: Member) -> Room:
    rules = allowed_rules.as_played(night.club, night.rules).with_second_cut()
    number = night.rooms.count() + 1
    room = rooms.create(host, rules, night.name if number == 1 else f"{night.name} {number}")
    # So that whoever finds one of them full is offered this one.
    for room_id in lock_in_order(night.rooms.exclude(code=None)):
        with locked(room_id) as live:
            live.change_room(second_table=room)
    night.rooms.add(room)
    return room


def _send(entry: Entry, room: Room) -> None:
    entry.sent_to, entry.sent_at = room, timezone.now()
    entry.save(update_fields=["sent_to", "sent_at"])


def end_if_quiet(night: Night) -> None:
    now = timezone.now()
    seats = (seat for room in open_rooms(night) for seat in room.table.seats)
    if Hand.objects.filter(room__casual_nights=night, ended_at__gt=now - QUIET).exists() or (
        now < night.starts_at + LONGEST and any(s.is_person and not s.away for s in seats)
    ):
        night.due_at = now + LOOK_AGAIN
        night.save()
    else:
        finish(night)


def finish(night: Night) -> None:
    close_tables(night)
    night.state, night.due_at, night.season = Night.State.ENDED, None, night.club.season
    night.save()


def close_tables(night: Night) -> None:
    """Each plays out its hand, which ends its sitting. Only notices about chips outlast it."""
    for room_id in lock_in_order(night.rooms.exclude(code=None)):
        with locked(room_id) as live:
            if not live.table.closed:
                live.close()
        if live.table.rules.is_scored:
            Notice.objects.filter(room=room_id).delete()


def totals(night: Night) -> list[tuple[Member, Score]]:
    """What each person has won from the others at all the night's tables, best first."""
    hands, nets, great_hands = 0, Counter[int](), Counter[int]()
    for result in stretches.results_in(night.club, night.rooms.all()):
        hands += result.hands
        nets[result.member_id] += result.score
        great_hands[result.member_id] += result.great_hands
    people = Member.objects.filter(pk__in=nets if hands else ()).select_related("user")
    return [
        (each, score_of(each, nets[each.pk], great_hands[each.pk]))
        for each in sorted(people, key=lambda each: (-nets[each.pk], each.pk))
    ]
