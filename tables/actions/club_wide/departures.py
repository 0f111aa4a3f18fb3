"""The tables' part in merging a person into another, and in erasing one."""

from collections.abc import Sequence

from django.db.models import Max

from accounts.models import User
from clubs.actions.erasing import Eraser
from clubs.ledger import books
from clubs.models import AdminAct, Member
from common import sql
from common.chores.doing import Batch, chore, delete_rows, update_rows
from common.errors import Refused
from tables.actions import chat
from tables.actions.people import person
from tables.actions.table import locked
from tables.engine.table.commands import Dismiss, Rename, Sit
from tables.models import ChatLine, HandLink, Room, Seat

from . import old_rooms

_RENAME = (
    "UPDATE tables_room SET name = %s, revision = revision + 1, version = version + 1 WHERE id = %s"
)


def ids_of(members: Sequence[Member]) -> list[int]:
    """The ids of these members, and of the memberships that were joined to them."""
    former = Member.objects.filter(merged_into__in=members).values_list("pk", flat=True)
    return [*(member.pk for member in members), *former]


def queued_at(members: Sequence[Member]) -> list[int]:
    """The rooms where any of them waits for a seat. Only its table knows a room's queue."""
    ids = {member.pk for member in members}
    # Where nobody sits any more, a seat is being held for them, by a clock.
    timed = Room.objects.filter(due_at__gt=0).values("pk")
    seated = Seat.objects.order_by().values("room")
    taken = Room.objects.filter(pk__in=timed.union(seated))
    return [
        room.pk
        for room in taken.filter(state__contains='"held_until"').only("state")
        if any(each.member in ids for each in room.table.queue)
    ]


def join_seats(old: Member, kept: Member) -> None:
    """Stand `old` up everywhere, pass their scores and rooms to `kept`, and show `kept`'s name.

    It ends by locking the ledger, which comes after the rooms and before all else.
    """
    rooms = Room.objects.filter(pk__in=old_rooms.that_lately_name(old.club_id, ids_of([old, kept])))
    for room_id in old_rooms.in_use(rooms, queued_at([old, kept])):
        with locked(room_id) as live:
            if (seat := live.table.find(old.pk)) and live.table.hand_with(seat):
                raise Refused(
                    "You have two seats in this club. Wait for the hand to end, then try again."
                )
            live.apply(Dismiss(old.pk))
            live.apply(Rename(person(kept), formerly=old.pk))
            if seat and live.table.real_cards and not live.table.find(kept.pk):
                live.apply(Sit(person(kept), 0, seat.number))  # They have not left their chair.
            if live.room().host_id in (old.pk, kept.pk):  # Its title may be made from the name.
                live.change_room(host=kept)
    _pass_rooms(old.club_id, old.pk)
    old_rooms.rename_in_rooms(old.club_id, old.ids())
    books.lock(kept.club_id)


@chore(old_rooms.ROWS_IN_A_STEP, about=Room)
def _pass_rooms(batch: Batch, club_id: int, old_id: int) -> None:
    """Pass a merged member's rooms to the kept one, or to the owner if they have since left."""
    kept = Member.objects.get(pk=old_id).current
    heir = kept if kept.is_active else kept.club.members.filter(role=Member.Role.OWNER).first()
    old_rooms.change(batch(Room.objects.filter(host=old_id)), host=heir or kept)


def pass_chat(old: Member, kept: Member) -> None:
    update_rows("tables.ChatLine", {"member": old.pk}, {"member": kept.pk})
    for member in old, kept:
        chat.tell_changed(ChatLine.objects.filter(member=member))


def pass_links(old: Member, kept: Member) -> None:
    shared = HandLink.objects.filter(member=kept).values("hand")
    HandLink.objects.filter(member=old).exclude(hand__in=shared).update(member=kept)
    HandLink.objects.filter(member=old).delete()


def pass_invitations(guest: User, user: User) -> None:
    guest.invitations.exclude(room__in=user.invitations.values("room")).update(friend=user)


def erase_chat(member: Member) -> None:
    delete_rows("tables.ChatLine", {"member__in": (ids := member.ids())})
    chat.tell_changed(ChatLine.objects.filter(member__in=ids))


def erase_room_names(member: Member) -> None:
    """Erase their name from rooms' names, noting which they host before the owner gets them."""
    ids = member.ids()
    given = (
        Room.objects.filter(host__in=ids).exclude(opened_by__in=ids).values_list("pk", flat=True)
    )
    last_act = AdminAct.objects.aggregate(last=Max("pk", default=0))["last"]
    _erase_room_names(member.club_id, ids, list(given), Eraser.of(member), last_act)


@chore(old_rooms.ROWS_IN_A_STEP, about=Room)
def _erase_room_names(
    batch: Batch, club_id: int, ids: list[int], hosted: list[int], names: list[str], last_act: int
) -> None:
    erase, renamed, now_called = Eraser(*names), [], {}
    rooms = batch(Room.objects.filter(club=club_id).exclude(name="")).order_by("pk")
    for pk, name, opener in rooms.values_list("pk", "name", "opened_by"):
        if (erased := erase(name, is_theirs=opener in ids or pk in hosted)) != name:
            renamed.append((erased, pk))
            now_called[name] = erased
    sql.execute_many(_RENAME, renamed)
    # The log may have named these rooms since its own chore began.
    for act in AdminAct.objects.filter(pk__gt=last_act, club=club_id, note__in=now_called):
        AdminAct.objects.filter(pk=act.pk).update(note=now_called[act.note])


def erase_names_of_rules(member: Member) -> None:
    erase = Eraser.of(member)
    for saved in member.club.saved_rules.all():
        if (name := erase(saved.name, is_theirs=saved.saved_by_id == member.pk)) != saved.name:
            saved.name = f"{name[:30]} {saved.pk}"
            saved.save()
