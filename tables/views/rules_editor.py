"""What each button of the house rules editor does."""

import json
from collections.abc import Sequence
from typing import Any
from zlib import crc32

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from clubs.models import Member
from common.changes import Change
from common.direction import isolated
from common.downloads import as_file
from common.errors import Refused
from common.forms import is_confirmed
from common.text import clean_line, draws_something, read_id
from tables.actions import allowed_rules, games, hosting, rooms
from tables.actions.club_wide import scores_only
from tables.actions.table import locked
from tables.engine import codec
from tables.engine.errors import BadSetting, Illegal
from tables.engine.rules import rules_file
from tables.engine.rules.house import FOUR, PRESETS, Rules
from tables.models import Room, SavedRules
from tables.rule_words import differences
from tables.rules_form import RulesForm

from . import rules_choices
from .access import asks_for_real_cards, to_new_room


class Question(Exception):
    """Asked before something is lost. Its Yes sends `sure`, which names a button to press again."""

    def __init__(
        self, text: str, button: str, value: str = "", changes: Sequence[Change] = ()
    ) -> None:
        self.text, self.sure, self.changes = text, f"{button}={value}", changes


def _mark_of(saved: SavedRules) -> str:
    return f"{saved.pk}:{saved.checksum}"


class Editor:
    form: RulesForm
    loaded: str
    """A fingerprint of the rules that were last put into the form, to tell if they are edited."""
    saved_seen: list[str]
    """The fingerprints of the club's saved rules, as this page has seen them."""

    def __init__(self, request: HttpRequest, me: Member, room: Room | None) -> None:
        self._request, self._me, self._room = request, me, room
        self._sent: dict[str, Any] = request.POST.dict()
        button, _equals, value = self._sent.get("sure", "").partition("=")
        self._sent[button] = value
        self.keep_as: str = self._sent.get("keep_as", "")
        self.question: Question | None = None
        if request.method == "POST":
            self.form, self.loaded = RulesForm(request.POST), self._sent.get("loaded", "")
            self.form.seen = self._sent.get("seen", "")
            self.saved_seen = self._sent.get("saved_seen", "").split()
            return
        self.saved_seen = list(map(_mark_of, me.club.saved_rules.all()))
        self.form = RulesForm.showing(
            room.table.rules if room else rooms.usual_rules_for(me), room.name if room else ""
        )
        if room:
            self.form.starts_from(self.form.data)
        self.loaded = self._fingerprint()

    @property
    def rows(self) -> list[rules_choices.Row]:
        return rules_choices.rows(PRESETS.get(self.form["preset"].value(), FOUR))

    @property
    def game(self) -> games.Game:
        """What the rules in the form would be called."""
        if self.form.errors:
            return games.Game(self.form["preset"].value())
        return games.named(games.of_club(self._me.club), self.form.rules)

    def obey(self) -> HttpResponse | None:
        """Carry out the button that was pressed. None if the page is to be shown again."""
        try:
            with games.renaming(self._me.club_id):
                return self._press()
        except Refused as refusal:
            messages.error(self._request, str(refusal))
        except Question as question:
            self.question = question
        return None

    def _press(self) -> HttpResponse | None:
        sent = self._sent
        upload: Any = self._request.FILES.get("file")
        if upload is not None:  # Whichever button it was, a chosen file is never passed over.
            self._import(upload.read(rules_file.MOST_BYTES + 1), upload.name)
        elif "use_file" in sent:
            self._import(sent["use_file"].encode(), _("Rules file"))
        elif "import" in sent:
            raise Refused("Choose a rules file first.")
        elif "use_preset" in sent:
            preset = allowed_rules.within_caps(self._me, PRESETS.get(sent["use_preset"], FOUR))
            self._load(preset, "use_preset", sent["use_preset"])
        elif "use_saved" in sent:
            saved = self._still_saved(sent["use_saved"])
            self._load(rules_file.from_dict(saved.rules), "use_saved", sent["use_saved"])
            self._note_seen(saved)
        elif button := next((each for each in ("default", "no_default") if each in sent), None):
            rooms.switch_default(self._me, self._still_saved(sent[button]), on=button == "default")
        elif "forget" in sent:
            self._forget(sent["forget"])
        elif sent.keys() & {"apply", "theirs"} and self._room:
            return self._apply(self._room)
        elif self.form.is_valid():
            return self._use()
        return None

    def _fingerprint(self) -> str:
        form = self.form
        return str(crc32(codec.dumps(form.rules).encode())) if form.is_valid() else "edited"

    def _saved(self, chosen: str) -> SavedRules | None:
        return self._me.club.saved_rules.filter(pk=read_id(chosen) or 0).first()

    def _still_saved(self, chosen: str) -> SavedRules:
        if saved := self._saved(chosen):
            return saved
        raise Refused("Those saved rules have been deleted.")

    def _note_seen(self, saved: SavedRules) -> bool:
        """Note that the page has seen these rules. False if they are not as it last saw them."""
        mark, earlier = _mark_of(saved), self.saved_seen
        self.saved_seen = [mark, *(each for each in earlier if not each.startswith(f"{saved.pk}:"))]
        return mark in earlier

    def _load(self, rules: Rules, button: str, value: str) -> None:
        if not is_confirmed(self._request) and self._fingerprint() != self.loaded:
            text = _("Load those rules? The changes that you made here will be lost.")
            raise Question(text, button, value)
        rules = allowed_rules.as_played(self._me.club, rules)
        seen, self.form = self.form.seen, RulesForm.showing(rules, self._sent.get("name", ""))
        self.form.seen, self.loaded = seen, self._fingerprint()

    def _import(self, content: bytes, name: str) -> None:
        try:
            rules = rules_file.from_bytes(content)
        except Illegal as illegal:
            where = illegal.setting if isinstance(illegal, BadSetting) else name
            reason = Refused(illegal.message, **illegal.params)
            raise Refused("%(label)s: %(reason)s", label=where, reason=reason) from None
        self._load(rules, "use_file", codec.dumps(rules))
        messages.success(self._request, _("The file's rules are in the form, but not yet in use."))

    def _forget(self, chosen: str) -> None:
        if saved := self._saved(chosen):
            if not is_confirmed(self._request):
                text = _("Delete the saved rules “%(name)s”?") % {"name": isolated(saved.name)}
                raise Question(text, "forget", chosen)
            rooms.delete_rules(self._me, saved)
        messages.success(self._request, _("Deleted."))

    def _apply(self, room: Room) -> HttpResponse | None:
        form = self.form
        with locked(room.pk) as live:
            form.starts_from(RulesForm.showing(live.table.rules, live.room().name).data)
            if not form.is_valid():
                return None
            self._keep("apply")
            hosting.change_rules(room.pk, self._me.pk, form.rules, form.cleaned_data["name"])
        return redirect(room)

    def _use(self) -> HttpResponse | None:
        rules = self.form.rules
        if "export" in self._sent:
            text = json.dumps(rules_file.to_dict(rules), indent=2) + "\n"
            return HttpResponse(text, "application/json", headers=as_file("niuniu-rules.json"))
        if "apply" in self._sent:
            if real_cards := asks_for_real_cards(self._request):
                allowed_rules.for_real_cards(rules)  # Or it refuses, before anything is saved.
            self._keep("apply")
            name = self.form.cleaned_data["name"]
            room = rooms.open_room(self._me, rules, name, real_cards=real_cards)
            if rules.is_scored:
                scores_only.follow_first_room(room)
            return to_new_room(self._request, room)
        if "keep" in self._sent and not draws_something(self.keep_as):
            raise Refused("Give these rules a name first.")
        if "keep" in self._sent or "preview" in self._sent:  # Enter presses `preview`.
            self._keep("keep")
        return None

    def _keep(self, button: str) -> None:
        """Save the rules to the club, if a name for them has been typed."""
        if not draws_something(name := clean_line(self.keep_as, 40)):
            return
        with transaction.atomic():
            if replaced := rooms.would_overwrite(self._me, name, self.form.rules):
                self._ask_to_replace(replaced, button)
            self._note_seen(rooms.save_rules(self._me, name, self.form.rules))
        self.keep_as = ""
        messages.success(self._request, _("Saved."))

    def _ask_to_replace(self, saved: SavedRules, button: str) -> None:
        """Ask before replacing saved rules. A Yes holds only for those it was asked about."""
        if not self._note_seen(saved) and "saved_seen" in self._sent:
            text = _("%(who)s saved “%(name)s” after you opened this page. Replace it with yours?")
        elif not is_confirmed(self._request):
            text = _("Replace the saved rules “%(name)s” with these?")
        else:
            return
        names = {"name": isolated(saved.name), "who": isolated(saved.saved_by.name)}
        old = rules_file.unchecked(saved.rules).with_second_cut()
        raise Question(text % names, button, changes=differences(old, self.form.rules))
