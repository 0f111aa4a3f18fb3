from typing import Any

from django import forms
from django.db.models import F, QuerySet, Sum
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.ledger.statement import transfers_of
from common import paging
from common.edits import EditForm
from common.forms import AmountField, DayField, LineField, LinesField, NameField, ShortlistField

from . import zones
from .actions.clubs import SETTING_LABELS
from .ledger import transfers
from .models import ChargeTotal, Club, LuckCard, Reason, Transfer
from .models.club import default_time_zone


def card_days_field() -> AmountField:
    return AmountField(
        label=_("Days until the card expires"),
        required=False,
        min_value=1,
        max_value=3650,
        help_text=_("Leave empty for no limit."),
    )


def _reason_field() -> LineField:
    help_text = _("Every member can read it in the club's log.")
    return LineField(label=_("Reason"), max_length=200, help_text=help_text)


class NewClubForm(forms.Form):
    name = NameField(label=_("Club name"), max_length=40)
    time_zone = zones.field(required=False, initial=default_time_zone)


class SettingsForm(NewClubForm, EditForm):
    notice = LinesField(max_length=500, required=False)
    time_zone = zones.field()
    scores_only = forms.BooleanField(
        required=False,
        help_text=_(
            "No wallets, ledger, tasks or luck cards: every room just keeps a score. Rooms that "
            "are playing for chips close after their hand, and the stacks go back. Nothing is lost "
            "if you switch back."
        ),
    )
    members_open_rooms = forms.BooleanField(required=False)
    members_bring_people = forms.BooleanField(
        required=False,
        help_text=_(
            "Newcomers can read the members, hands and log. Without this, only an admin's room or "
            "invite lets them in, and others have to ask."
        ),
    )
    needs_approval = forms.BooleanField(required=False)
    allows_guests = forms.BooleanField(required=False)
    saved_rules_only = forms.TypedChoiceField(
        choices=[(False, _("No")), (True, _("Yes"))],
        coerce=lambda text: text == "True",
        help_text=_("Those that an admin has saved in the house rules editor."),
    )
    largest_bet = AmountField(required=False, help_text=_("0 means no limit."))
    most_buy_in = AmountField(required=False, help_text=_("0 means no limit."))
    daily_limit = AmountField(
        help_text=_("The most that one member gets in a day from bots, luck cards and tasks.")
    )
    starting_chips = AmountField()
    relief_chips = AmountField(help_text=_("0 switches it off."))
    relief_below = AmountField(help_text=_("Counting their wallet and every stack."))
    luck_cap = AmountField()
    bot_hands_count = forms.BooleanField(required=False)

    def __init__(self, data: Any, club: Club) -> None:
        stored = {name: getattr(club, name) for name in SETTING_LABELS}
        super().__init__(data, initial=stored)
        for name, label in SETTING_LABELS.items():
            self.fields[name].label = gettext(label)
        self.starts_from(self.initial)

    def clean(self) -> None:
        for cap in "largest_bet", "most_buy_in":
            if self.cleaned_data.get(cap, 0) is None:
                self.cleaned_data[cap] = 0


class DeleteClubForm(forms.Form):
    understood = forms.BooleanField(label=_("Delete it for every member, for good"))


class InviteForm(forms.Form):
    hours = forms.TypedChoiceField(
        label=_("Expires"),
        coerce=int,
        empty_value=None,
        required=False,
        initial=168,
        choices=[
            (1, _("In an hour")),
            (24, _("In a day")),
            (168, _("In a week")),
            ("", _("Never")),
        ],
    )
    most_uses = AmountField(
        label=_("Most uses"),
        required=False,
        min_value=1,
        max_value=100_000,
        help_text=_("Leave empty for no limit."),
    )


class GrantForm(forms.Form):
    direction = forms.TypedChoiceField(
        label=_("Action"), coerce=int, choices=[(1, _("Grant chips")), (-1, _("Take back chips"))]
    )
    amount = AmountField(label=_("Amount"), min_value=1)
    note = _reason_field()


class GiveCardForm(forms.Form):
    kind = forms.ChoiceField(label=_("Luck card"), choices=LuckCard.Kind.choices)
    days = card_days_field()


class GiftForm(forms.Form):
    amount = AmountField(label=_("Chips for each"), required=False)
    kind = forms.ChoiceField(
        label=_("Luck card"), required=False, choices=[("", "—"), *LuckCard.Kind.choices]
    )
    days = card_days_field()
    note = _reason_field()

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["amount"] or self.cleaned_data["kind"]):
            self.add_error("amount", _("Give chips, a luck card, or both."))


class MemberField(ShortlistField):
    most_listed, priority = 100, F("last_seen__at").desc(nulls_last=True)

    def __init__(self, club: Club, *, chosen: object = None, **options: Any) -> None:
        members = club.members.filter(merged_into=None).select_related("user").order_by("name_key")
        super().__init__(members, chosen, empty_label=_("Anyone"), **options)


class LedgerFilter(forms.Form):
    reason = forms.ChoiceField(
        label=_("Reason"), required=False, choices=[("", _("Any")), *Reason.choices]
    )
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("Until"), required=False)

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        self.club = club
        member = MemberField(club, chosen=data.get("member"), label=_("Member"))
        self.fields = {"member": member, **self.fields}

    def transfers(self) -> QuerySet[Transfer]:
        if not self.is_valid():
            return Transfer.objects.none()
        member = self.cleaned_data["member"]
        return self._narrowed(transfers_of(member) if member else self.club.transfers.all())

    def page(self, before: int | None) -> paging.Page[Transfer]:
        if self.is_valid() and (member := self.cleaned_data["member"]):
            return transfers.page_of(member, self._narrowed(Transfer.objects.all()), before)
        return paging.newest_first(self.transfers(), before)

    def totals(self) -> dict[str, int]:
        """Total the chosen fees, penalties and pardons. Only a span of days has to be added up."""
        chosen = self.cleaned_data if self.is_valid() else None
        if not chosen or chosen["since"] or chosen["until"]:
            charged = self.transfers().filter(reason__in=ChargeTotal.REASONS)
            return dict(charged.values_list("reason").annotate(Sum("amount")))
        totals = ChargeTotal.objects.filter(member__club=self.club)
        if chosen["member"]:
            totals = totals.filter(member__in=chosen["member"].ids())
        if chosen["reason"]:
            totals = totals.filter(reason=chosen["reason"])
        return dict(totals.values_list("reason").annotate(Sum("chips")))

    def _narrowed(self, rows: QuerySet[Transfer]) -> QuerySet[Transfer]:
        chosen, club = self.cleaned_data, self.club
        if chosen["reason"]:
            rows = rows.filter(reason=chosen["reason"])
        if chosen["since"]:
            rows = rows.filter(
                pk__gte=transfers.first_id_from(club, club.start_of(chosen["since"]))
            )
        if chosen["until"]:
            rows = rows.filter(pk__lt=transfers.first_id_from(club, club.end_of(chosen["until"])))
        return rows.select_related("source__member__user", "target__member__user")
