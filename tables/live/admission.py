"""Who a new socket belongs to, and whether they may be at this table."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, parse_cookie

from accounts import cookies
from accounts.language import LANGUAGES
from clubs.access import find_member
from tables.models import Room


@dataclass(frozen=True)
class Ticket:
    room: int
    member: int
    user: int
    session_key: str
    language: str
    is_tv: bool
    club: int = 0


def admit(scope: dict[str, Any]) -> Ticket | None:
    """Channels' auth middleware would do this too, but keeps the user and wraps every send."""
    sent = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    session_key = cookies.ours(sent).get(cookies.SESSION, "")
    request = HttpRequest()
    request.session = SessionStore(session_key)
    room = Room.objects.defer("state").filter(token=scope["url_route"]["kwargs"]["token"]).first()
    member = find_member(get_user(request).pk, room.club_id) if room else None
    query = parse_qs(scope["query_string"].decode("latin-1"))
    if not (room and member and ("tv" in query or room.admits(member))):
        return None
    language = query.get("lang", [member.user.language])[0]
    if language not in LANGUAGES:
        language = settings.LANGUAGE_CODE
    return Ticket(
        room.pk, member.pk, member.user_id, session_key, language, "tv" in query, room.club_id
    )
