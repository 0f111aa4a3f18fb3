"""What the scorer's pad asks as a hand is entered. None of it changes anything."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from msgspec import Struct

from clubs.models import Member
from common.errors import Forbidden, Refused
from tables.actions.real_cards import expect_real_cards, seatable
from tables.actions.refusing import refusing_the_illegal
from tables.engine import codec
from tables.engine.cards import decks
from tables.engine.cards.judging import best
from tables.engine.hand.recorded import Entry
from tables.engine.table import real_cards
from tables.engine.table.state import Table
from tables.live import pad
from tables.live.render import html
from tables.models import Room

from .access import in_a_room

MOST_LISTED = 60
"""In a larger club, the others are seated by typing their names."""


class _Entered(Struct):
    banker: int | None
    bid: int
    spots: tuple[Entry, ...]


def _table(room: Room, me: Member) -> Table:
    expect_real_cards(room.table)
    if not room.admits(me):
        raise Forbidden("The host has locked this room.")
    return room.table


@in_a_room
@require_safe
@never_cache
def preview(request: HttpRequest, me: Member, room: Room) -> HttpResponse:
    """What an entry would pay each seat, and the arithmetic."""
    table = _table(room, me)
    try:
        entered = codec.read(_Entered, json.loads(request.GET.get("hand", "")))
        with refusing_the_illegal():
            hand = real_cards.preview(table, entered.banker, entered.bid, entered.spots).hand
    except (ValueError, RecursionError):
        raise Refused("That message was not understood.") from None
    if hand is None:
        return JsonResponse({"nets": {}, "html": ""})
    nets = {seat: html(("own_net", hand.net(seat))) for seat in hand.seats}
    return JsonResponse({"nets": nets, "html": html(pad.sums(table, hand))})


@in_a_room
@require_safe
@never_cache
def name_cards(request: HttpRequest, me: Member, room: Room) -> HttpResponse:
    rules, tapped = _table(room, me).rules, request.GET.get("cards", "").upper().split()
    cards = tuple(card for card in decks.DECKS[rules.deck] if card in tapped)
    if not len(cards) == len(tapped) == 5:
        raise Refused("Choose five different cards from this room's deck.")
    hand_class, three = best(cards, rules)
    context = {"rules": rules, "cards": cards, "hand_class": hand_class, "three": three}
    return render(request, "real_cards/named.html", context)


@in_a_room
@require_safe
@never_cache
def members(request: HttpRequest, me: Member, room: Room) -> HttpResponse:
    """The members to seat, or with `?heirs` those who could keep the score."""
    if not room.authority_of(me).may_run_it:
        raise Forbidden("Only the host can do that.")
    _table(room, me)
    others, are_heirs = seatable(room.club_id).exclude(pk=me.pk), "heirs" in request.GET
    unclaimed = others.filter(status=Member.Status.NO_PHONE, seats__room=room)
    if are_heirs:  # The newest first, who may have only just scanned the code.
        others = others.filter(status=Member.Status.ACTIVE).order_by("-pk")
    context = {
        "me": me,
        "others": others[:MOST_LISTED],
        "are_heirs": are_heirs,
        "unclaimed": unclaimed if me.is_admin else (),
    }
    return render(request, "real_cards/members.html", context)
