"""A room's own pages."""

from collections.abc import Mapping

from csp.constants import SELF
from csp.decorators import csp_update
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import friends
from clubs.access import find_member
from clubs.actions import last_seen
from clubs.models import Member
from clubs.views.joining import join_page, refusal_page
from common.costly import costly
from common.errors import Forbidden
from common.text import read_amount
from tables import rule_words
from tables.actions import chat, idle, rooms
from tables.actions.club_wide import old_rooms
from tables.coach.split import split
from tables.engine.cards import odds
from tables.engine.cards.judging import best
from tables.engine.rules.house import MOST_PLAYERS
from tables.history import lists, sittings
from tables.history.charts import line_chart
from tables.learning import sums
from tables.models import Invitation, Room
from tables.models.room import CHAT_LENGTH

from . import pooled_odds
from .access import in_a_room, room_by_token, to_new_room

RECENT_HANDS = 10


def live_page(request: HttpRequest, template: str, context: Mapping[str, object]) -> HttpResponse:
    """Render a page that may open a socket, named in full as iOS 15 does not count it 'self'."""
    socket = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
    allowing = csp_update({"connect-src": [SELF, socket]})
    response: HttpResponse = allowing(render)(request, template, context)
    return response


def outsiders_page(request: HttpRequest, room: Room) -> HttpResponse:
    """What a room's link shows to someone who is not in its club."""
    if room.is_closed:
        return refusal_page(request, room.club, Forbidden("This room is closed."))
    if room.locked:
        return refusal_page(request, room.club, Forbidden("The host has locked this room."))
    why_ask = ""
    if room.is_for_members:
        why_ask = _("This room is for the club's members. You can ask its admins to let you in.")
    elif room.is_idle:
        why_ask = _(
            "Nobody has used this room for two weeks. It lets people in again once a member has "
            "opened it, or you can ask the club's admins."
        )
    seats = room.seats.exclude(member__status=Member.Status.BOT).select_related("member__user")
    people = [seat.member for seat in seats]
    return join_page(
        request,
        room.club,
        None,
        why_ask,
        "tables/join.html",
        has_lesson=not why_ask,
        room=room,
        people=people,
    )


@never_cache
def table(request: HttpRequest, token: str) -> HttpResponse:
    room = room_by_token(token)
    me = find_member(request.user.pk, room.club_id)
    if me is None:
        return outsiders_page(request, room)
    if request.method == "POST":  # Join, from a page that was opened before they had.
        return redirect(room)
    last_seen.note_visit(me)
    old_rooms.bring_up_to_date(room)
    if not room.admits(me):
        return render(request, "tables/locked.html", {"me": me, "room": room}, status=403)
    timezone.activate(me.club.zone)
    idle.note_visit(room)
    if (invitation := Invitation.objects.filter(room=room, friend=me.user)).exists():
        invitation.delete()
    if room.real_cards:
        return live_page(request, "real_cards/room.html", {"me": me, "room": room})
    context = {
        "me": me,
        "room": room,
        "phrases": chat.PHRASES,
        "gestures": chat.GESTURES,
        "chat_length": CHAT_LENGTH,
    }
    return live_page(request, "tables/table.html", context)


@in_a_room
@require_safe
@never_cache
def admits(request: HttpRequest, me: Member, room: Room) -> HttpResponse:
    """Whether a socket would be let in. A browser cannot read that from a refused handshake."""
    if "tv" not in request.GET and not room.admits(me):
        raise Forbidden("The host has locked this room.")
    return HttpResponse(status=204)


@in_a_room
@require_POST
def second_table(request: HttpRequest, me: Member, room: Room) -> HttpResponse:
    return to_new_room(request, rooms.second_table(room, me))


@in_a_room
@require_safe
def how_to_play(request: HttpRequest, me: Member, room: Room) -> HttpResponse:
    table = room.table
    rules = table.running.rules if table.running else table.rules
    counts, typical = pooled_odds.of(rules)
    examples = [
        (c, cards, best(cards, rules)[1], counts[c] / sum(counts.values()))
        for c in reversed(rules.classes)
        if (cards := typical.get(c))
    ]
    context = {
        "me": me,
        "room": room,
        "rules": rules,
        "coming": rule_words.differences(rules, table.rules),
        "examples": examples,
        "banker_note": rule_words.banker_note(rules),
        "notes": {each: sums.special_note(each, rules) for each in rules.specials},
        "compare": rule_words.COMPARE_NAMES[rules.five_small_compare],
        "player": odds.player_exposure(rules),
        "banker": odds.banker_exposure(rules),
    }
    return render(request, "tables/how_to_play.html", context)


@in_a_room
@require_safe
def recent_hands(request: HttpRequest, me: Member, room: Room) -> HttpResponse:
    hands = list(room.hands.order_by("-pk")[:RECENT_HANDS])
    return render(
        request,
        "tables/recent.html",
        {"me": me, "room": room, "hands": hands, "members": lists.members_in(hands)},
    )


@costly
@in_a_room
@require_safe
def hand_by_number(request: HttpRequest, me: Member, room: Room, number: int) -> HttpResponse:
    return redirect(get_object_or_404(room.hands, number=number))


@costly
@in_a_room
@require_safe
def sitting(request: HttpRequest, me: Member, room: Room, number: int) -> HttpResponse:
    if not 1 <= number <= room.table.sitting:
        raise Http404
    summary = sittings.summary(room, number)
    chart = line_chart([standing.curve for standing in summary.standings[:MOST_PLAYERS]])
    context = {
        "me": me,
        "room": room,
        "number": number,
        "summary": summary,
        "chart": chart,
        "split": split(me, room, number),
    }
    return render(request, "tables/sitting.html", context)


@in_a_room
@require_safe
def friends_to_invite(request: HttpRequest, me: Member, room: Room) -> HttpResponse:
    context = {"me": me, "room": room, "friends": friends.friends_of(me.user)}
    return render(request, "tables/friends.html", context)


@in_a_room
@require_POST
def invite_friend(request: HttpRequest, me: Member, room: Room) -> HttpResponse:
    rooms.invite_friend(room, me.user, read_amount(request.POST.get("friend", "")))
    return render(request, "tables/invited.html")
