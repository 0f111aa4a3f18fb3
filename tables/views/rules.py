"""The house rules editor, for a room or for one about to be opened."""

import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from clubs.access import for_members
from clubs.models import Member
from common.downloads import as_file
from common.errors import Forbidden, Refused
from common.text import clean_line, read_id
from tables import rule_words
from tables.actions import hosting, rooms
from tables.engine import odds, rules_file
from tables.engine.errors import BadSetting, Illegal
from tables.engine.rules import FOUR, PRESETS, Rules
from tables.models import Room, SavedRules
from tables.rules_form import RulesForm

from .access import in_a_room


@for_members
def for_new_room(request: HttpRequest, me: Member) -> HttpResponse:
    if not me.may_open_rooms:
        raise Forbidden("Only admins may open rooms in this club.")
    return _editor(request, me, None)


@in_a_room
def for_room(request: HttpRequest, me: Member, room: Room) -> HttpResponse:
    if not room.is_run_by(me):
        raise Forbidden("Only the host can do that.")
    return _editor(request, me, room)


def _editor(request: HttpRequest, me: Member, room: Room | None) -> HttpResponse:
    if request.method != "POST":
        form = RulesForm.showing(room.table.rules if room else FOUR, room.name if room else "")
        return _page(request, me, room, form)
    form = RulesForm(request.POST)
    try:
        if loaded := _load(request, me):
            form = RulesForm.showing(loaded, request.POST.get("name", ""))
        elif "forget" in request.POST:
            rooms.delete_rules(me, _saved(me, request.POST["forget"]))
        elif form.is_valid() and (response := _use(request, me, room, form)):
            return response
    except Refused as refusal:
        messages.error(request, str(refusal))
    return _page(request, me, room, form)


def _saved(me: Member, chosen: str) -> SavedRules:
    return get_object_or_404(me.club.saved_rules, pk=read_id(chosen))


def _load(request: HttpRequest, me: Member) -> Rules | None:
    """The rules that the pressed button puts into the form, if it is one that does."""
    if "use_preset" in request.POST:
        return PRESETS.get(request.POST["use_preset"], FOUR)
    if "use_saved" in request.POST:
        return rules_file.from_dict(_saved(me, request.POST["use_saved"]).rules)
    if "import" not in request.POST:
        return None
    upload: Any = request.FILES.get("file")
    if upload is None:
        raise Refused("Choose a rules file first.")
    try:
        return rules_file.from_bytes(upload.read(rules_file.MOST_BYTES + 1))
    except Illegal as illegal:
        where = illegal.setting if isinstance(illegal, BadSetting) else upload.name
        reason = Refused(illegal.message, **illegal.params)
        raise Refused("%(label)s: %(reason)s", label=where, reason=reason) from None


def _use(
    request: HttpRequest, me: Member, room: Room | None, form: RulesForm
) -> HttpResponse | None:
    if "export" in request.POST:
        text = json.dumps(rules_file.to_dict(form.rules), indent=2) + "\n"
        return HttpResponse(text, "application/json", headers=as_file("niuniu-rules.json"))
    if "keep" in request.POST:
        if not (name := clean_line(request.POST.get("keep_as", ""), 40)):
            raise Refused("Give these rules a name first.")
        rooms.save_rules(me, name, form.rules)
        messages.success(request, _("Saved."))
    elif "apply" in request.POST and room:
        hosting.change_rules(room.pk, me.pk, form.rules, form.cleaned_data["name"])
        return redirect(room)
    elif "apply" in request.POST:
        return redirect(rooms.open_room(me, form.rules, form.cleaned_data["name"]))
    return None


def _page(request: HttpRequest, me: Member, room: Room | None, form: RulesForm) -> HttpResponse:
    context: dict[str, object] = {
        "me": me,
        "room": room,
        "form": form,
        "presets": [
            (key, name, rule_words.PRESET_NOTES[key])
            for key, name in rule_words.PRESET_NAMES.items()
        ],
        "saved": me.club.saved_rules.order_by("name"),
    }
    if form.is_valid():
        rules = form.rules
        context |= {
            "counts": odds.class_counts(rules),
            "player": odds.player_exposure(rules),
            "banker": odds.banker_exposure(rules),
        }
    return render(request, "tables/rules.html", context)
