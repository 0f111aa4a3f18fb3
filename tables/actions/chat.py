"""Talk at the table: chat, quick phrases, gestures and friend requests."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from accounts import friends
from clubs.models import Member
from common import broadcast, limits, sql
from common.changes import Change
from common.errors import Forbidden, Refused, TooOften
from common.text import clean_line
from tables.models import ChatLine, Room, Seat
from tables.models.room import CHAT_LENGTH

from .people import active_member

LINES_KEPT = 50
PHRASES = {
    "hello": gettext_noop("Hello, everyone!"),
    "hurry": gettext_noop("Hurry up, the flowers are wilting!"),
    "nice": gettext_noop("Nice hand!"),
    "unlucky": gettext_noop("No luck today…"),
    "again": gettext_noop("One more hand!"),
    "back": gettext_noop("Back in a minute."),
}
GESTURES = {
    "rose": ("🌹", gettext_noop("Rose")),
    "tea": ("🍵", gettext_noop("Tea")),
    "thumbs_up": ("👍", gettext_noop("Thumbs-up")),
    "egg": ("🥚", gettext_noop("Egg")),
}


def recent(room_id: int) -> list[dict[str, Any]]:
    if not sql.fetch("SELECT 1 FROM tables_chatline WHERE room_id = %s LIMIT 1", room_id):
        return []
    lines = ChatLine.objects.filter(room_id=room_id).select_related("member__user").order_by("-pk")
    return [_plain(line) for line in list(lines[:LINES_KEPT])[::-1]]


def tell_changed(lines: QuerySet[ChatLine]) -> None:
    """Send the rooms in use their chat again, since open pages hold these lines as they were."""
    newest = lines.order_by("-pk").values_list("room", flat=True)[: 4 * LINES_KEPT]
    taken = lines.filter(room__in=Seat.objects.values("room")).values_list("room", flat=True)
    for room_id in {*newest, *taken}:
        broadcast.after_commit(broadcast.room_group(room_id), {"type": "chat_changed"})


def say(room_id: int, member_id: int, text: str) -> None:
    if not (line := clean_line(text, CHAT_LENGTH)):
        raise Refused("Type something first.")
    _post(room_id, _speaker(room_id, member_id), ChatLine.Kind.TEXT, text=line)


def say_phrase(room_id: int, member_id: int, phrase: str) -> None:
    if phrase not in PHRASES:
        raise Refused("That message was not understood.")
    _post(room_id, _speaker(room_id, member_id), ChatLine.Kind.PHRASE, text=phrase)


def announce_rules(room_id: int, member: Member, changes: list[Change]) -> None:
    """Post a change of rules in the chat, unless muted or limited. Players get a notice too."""
    if not member.muted:
        with suppress(TooOften):
            limits.CHAT.spend(member.pk)
            _post(room_id, member, ChatLine.Kind.RULES, changes=changes)


def gesture(room_id: int, member_id: int, target_id: int, kind: str) -> None:
    if kind not in GESTURES:
        raise Refused("That message was not understood.")
    _speaker(room_id, member_id)
    _seated(room_id, target_id)
    message = {"type": "gesture", "from": member_id, "to": target_id, "emoji": GESTURES[kind][0]}
    broadcast.after_commit(broadcast.room_group(room_id), message)


def befriend(room_id: int, member_id: int, target_id: int) -> bool:
    """Ask a seated player to be a friend, and return whether the two now are friends.

    The other is told once in a while at most, and never of a muted member's request.
    """
    asker = active_member(member_id)
    are_friends = friends.ask(asker.user, _seated(room_id, target_id).user)
    if not asker.muted:
        with suppress(TooOften):
            limits.FRIEND_NOTICES.spend(f"{member_id}:{target_id}:{are_friends}")
            message = {"type": "befriended", "name": asker.name, "accepted": are_friends}
            broadcast.after_commit(broadcast.member_group(target_id), message)
    return are_friends


def _seated(room_id: int, member_id: int) -> Member:
    seats = Seat.objects.select_related("member__user")
    if seat := seats.filter(room_id=room_id, member_id=member_id).first():
        return seat.member
    raise Refused("That player is not at this table.")


def _speaker(room_id: int, member_id: int) -> Member:
    member, room = active_member(member_id), Room.objects.defer("state").get(pk=room_id)
    if member.muted:
        raise Forbidden("An admin has muted you in this club.")
    if not (room.lets_watch(member) and room.admits(member)):
        raise Forbidden("You are not seated at this table.")
    limits.CHAT.spend(member_id)
    return member


@transaction.atomic
def _post(room_id: int, member: Member, kind: ChatLine.Kind, **content: Any) -> None:
    line = ChatLine.objects.create(room_id=room_id, member=member, kind=kind, **content)
    old = ChatLine.objects.filter(room_id=room_id).order_by("-pk")[LINES_KEPT:]
    ChatLine.objects.filter(pk__in=old.values("pk")).delete()
    broadcast.after_commit(broadcast.room_group(room_id), {"type": "chat", "line": _plain(line)})


def _plain(line: ChatLine) -> dict[str, Any]:
    return {
        "id": line.pk,
        "member": line.member_id,
        "name": line.member.name,
        "kind": str(line.kind),
        "text": line.text,
        "changes": line.changes,
    }
