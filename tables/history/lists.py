"""Finding finished hands."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.timezone import localtime
from django.utils.translation import gettext_lazy as _

from clubs.forms import MemberField
from clubs.models import ClassName, Club, Member
from common import paging
from common.forms import DayField, ShortlistField
from tables.engine.cards.classes import HandClass
from tables.models import Hand, Participation, class_bit

_PAST_EVERY_ID = 2**62
_RESULTS: dict[str, dict[str, Any]] = {
    "won": {"net__gt": 0},
    "lost": {"net__lt": 0},
    "void": {"net": None},
}


def _holds(hand_class: str) -> Any:
    return F("classes").bitand(class_bit(HandClass(hand_class)))


class RoomField(ShortlistField):
    """A choice among the club's rooms.

    Rooms that share a name are told apart by their number among those, and when they opened.
    """

    most_listed, priority = 50, "-pk"

    @cached_property
    def _namesakes(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for room in self.listed().order_by("pk"):
            found[str(room)].append(room.pk)
        return found

    def label_from_instance(self, obj: Any) -> str:
        alike = self._namesakes[str(obj)]
        if len(alike) < 2 or obj.pk not in alike:
            return str(obj)
        return f"{obj} #{alike.index(obj.pk) + 1} · {localtime(obj.created_at):%Y-%m-%d %H:%M}"


class HandFilter(forms.Form):
    """The form that narrows a list of hands.

    Class, role and result are those of the chosen player, or of any one player in the hand.

    Every hand has a winner, a loser and a banker, so with nobody chosen those mean the reader.
    """

    hand_class = forms.ChoiceField(
        label=_("Class"), required=False, choices=[("", _("Any")), *ClassName.choices]
    )
    role = forms.ChoiceField(
        label=_("Role"),
        required=False,
        choices=[("", _("Any")), ("banker", _("Banker")), ("player", _("Not the banker"))],
    )
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[("", _("Any")), ("won", _("Won")), ("lost", _("Lost")), ("void", _("Void"))],
    )
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("Until"), required=False)

    def __init__(self, data: Any, club: Club, reader: Member | None = None) -> None:
        is_role_alone = data.get("role") and not data.get("hand_class")
        is_personal = data.get("result") in ("won", "lost") or is_role_alone
        if reader and is_personal and not data.get("player"):
            data = data.copy()
            data["player"] = str(reader.pk)
        super().__init__(data)
        self.club = club
        rooms = club.rooms.defer("state").select_related("host__user").order_by("-pk")
        self.fields = {
            "player": MemberField(club, chosen=data.get("player"), label=_("Player")),
            "opponent": MemberField(club, chosen=data.get("opponent"), label=_("Opponent")),
            "room": RoomField(rooms, data.get("room"), label=_("Room"), empty_label=_("Any")),
            **self.fields,
        }

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("This day is before the first one, so no hand can match."))

    def hands(self) -> QuerySet[Hand]:
        if not self.is_valid():
            return Hand.objects.none()
        chosen = self.cleaned_data
        hands = (chosen["room"] or self.club).hands.filter(**self._span())
        if chosen["hand_class"]:
            hands = hands.alias(held=_holds(chosen["hand_class"])).filter(held__gt=0)
        if chosen["result"] == "void":
            hands = hands.filter(classes=0)
        if any(chosen[name] for name in ("player", "role", "hand_class", "result")):
            hands = hands.filter(Exists(self._parts().filter(hand=OuterRef("pk"))))
        if chosen["opponent"]:
            opponents = Participation.objects.filter(member=chosen["opponent"])
            hands = hands.filter(Exists(opponents.filter(hand=OuterRef("pk"))))
        found: QuerySet[Hand] = hands
        return found

    def page(self, before: int | None) -> paging.Page[Hand]:
        hands = self.hands()
        if self.is_valid() and self.cleaned_data["player"]:
            # Walk the player's own hands, so that someone who rarely plays costs no more.
            theirs = self._parts().filter(Exists(hands.filter(pk=OuterRef("hand"))))
            newest = theirs.filter(hand__lt=before or _PAST_EVERY_ID).order_by("-hand_id")
            ids = newest.values_list("hand_id", flat=True)[: paging.PAGE_SIZE + 1]
            hands = Hand.objects.filter(pk__in=list(ids))
        hands = hands.select_related("room__host__user").defer("room__state")
        return paging.newest_first(hands, before)

    def _parts(self) -> QuerySet[Participation]:
        chosen, parts = self.cleaned_data, Participation.objects.all()
        if chosen["player"]:
            parts = parts.filter(member=chosen["player"])
        if chosen["role"]:
            parts = parts.filter(is_banker=chosen["role"] == "banker")
        if chosen["hand_class"]:
            parts = parts.alias(held=_holds(chosen["hand_class"])).filter(held__gt=0)
        return parts.filter(**_RESULTS.get(chosen["result"], {}))

    def _span(self) -> dict[str, int]:
        """The dates as a range of ids. Hands are numbered as they end, so the two agree."""
        hands, span = self.club.hands.values_list("pk", flat=True), {}
        if since := self.cleaned_data["since"]:
            later = hands.filter(ended_at__gte=self.club.start_of(since))
            span["pk__gte"] = later.order_by("ended_at").first() or _PAST_EVERY_ID
        if until := self.cleaned_data["until"]:
            earlier = hands.filter(ended_at__lt=self.club.end_of(until))
            span["pk__lte"] = earlier.order_by("-ended_at").first() or 0
        return span


def members_in(hands: Iterable[Hand]) -> dict[int, Member]:
    """The members whom these hands name, by id. One that names a stranger is made unreadable."""
    named = {hand: {p.member for p in hand.played.players} for hand in hands if hand.is_readable}
    members = Member.objects.select_related("user", "merged_into__user")
    found = members.in_bulk(set().union(*named.values()))
    for hand, ids in named.items():
        hand.is_readable = all(pk in found and found[pk].club_id == hand.club_id for pk in ids)
    return {pk: member.current for pk, member in found.items()}
