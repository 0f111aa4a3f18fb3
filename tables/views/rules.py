"""The house rules editor's page, for a room or for one about to be opened."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs.access import for_members
from clubs.models import Member
from common.errors import Forbidden
from tables.actions import allowed_rules
from tables.engine.cards import odds
from tables.models import Room
from tables.rules_form import RulesForm

from . import pooled_odds
from .access import in_a_room
from .rules_editor import Editor


@for_members
def for_new_room(request: HttpRequest, me: Member) -> HttpResponse:
    if not me.may_open_rooms:
        raise Forbidden("Only admins may open rooms in this club.")
    return _page(request, me, None)


@in_a_room
def for_room(request: HttpRequest, me: Member, room: Room) -> HttpResponse:
    if not room.authority_of(me).may_run_it:
        raise Forbidden("Only the host can do that.")
    return _page(request, me, room)


def _page(request: HttpRequest, me: Member, room: Room | None) -> HttpResponse:
    editor = Editor(request, me, room)
    if (
        request.POST
        and "apply" not in request.POST
        and (sent := RulesForm(request.POST)).is_valid()
    ):
        pooled_odds.of(sent.rules)  # Now, since a button may take the database's write lock.
    if request.method == "POST" and (response := editor.obey()):
        return response
    context: dict[str, object] = {
        "me": me,
        "room": room,
        "editor": editor,
        "form": editor.form,
        "only_rules": allowed_rules.approved(me.club) if me.is_held_to_saved_rules else None,
        "saved": me.club.saved_rules.order_by("name"),
    }
    if not editor.form.errors:
        rules = editor.form.rules
        context |= {
            "counts": pooled_odds.of(rules).counts,
            "player": odds.player_exposure(rules),
            "banker": odds.banker_exposure(rules),
        }
    return render(request, "tables/rules.html", context)
