"""Founding a club, and running it."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import User
from clubs import signals
from clubs.authority import as_admin, log, tell_everyone
from clubs.ledger import books
from clubs.models import Account, AdminAct, Club, Invite, Member
from clubs.models.club import default_time_zone
from clubs.rewards import luck, task_defaults
from common import changes, limits

from . import members

SETTING_LABELS = {
    "name": gettext_noop("Club name"),
    "notice": gettext_noop("Notice"),
    "time_zone": gettext_noop("Time zone"),
    "members_open_rooms": gettext_noop("Every member may open rooms"),
    "members_bring_people": gettext_noop("Any member's room lets newcomers in"),
    "needs_approval": gettext_noop("Newcomers need an admin's approval"),
    "allows_guests": gettext_noop("Guests may join without an account"),
    "saved_rules_only": gettext_noop("Members' rooms use saved rules only"),
    "largest_bet": gettext_noop("Largest bet in a member's room"),
    "most_buy_in": gettext_noop("Most buy-in in a member's room"),
    "daily_limit": gettext_noop("Daily limit from the pool"),
    "starting_chips": gettext_noop("Starting chips"),
    "relief_chips": gettext_noop("Daily relief"),
    "relief_below": gettext_noop("Relief is for members with fewer chips than"),
    "luck_cap": gettext_noop("Most that a luck card pays"),
    "bot_hands_count": gettext_noop("Hands against bots alone count for tasks"),
    "scores_only": gettext_noop("Scores only"),
}


@transaction.atomic
def found(owner: User, name: str, time_zone: str = "") -> Member:
    limits.NEW_CLUBS.spend(owner.pk)
    club = Club.objects.create(name=name, time_zone=time_zone or default_time_zone())
    books.open_account(Account.pool(club.pk), Account.Kind.POOL, club.pk)
    task_defaults.install(club)
    member = Member(club=club, user=owner, role=Member.Role.OWNER)
    members.admit(member)
    return member


@transaction.atomic
def change_settings(actor: Member, values: Mapping[str, Any]) -> None:
    club = as_admin(actor)
    before, limits_before = _described(club), _room_limits(club)
    was_scores_only = club.scores_only
    for name, value in values.items():
        setattr(club, name, value)
    club.save(update_fields=list(values))
    if changed := changes.between(before, _described(club)):
        tell_everyone(club)
        log(actor, AdminAct.Kind.SETTINGS, changes=changed)
    if club.scores_only != was_scores_only:
        _follow_switch(actor, club)
    if _room_limits(club) != limits_before:
        signals.rooms_limited.send(Club, actor=actor)


def _follow_switch(actor: Member, club: Club) -> None:
    if club.scores_only:
        signals.chips_put_by.send(Club, actor=actor)
    elif club.switched_at:
        luck.make_up_for(club, club.switched_at)
    Club.objects.filter(pk=club.pk).update(switched_at=timezone.now())


def _room_limits(club: Club) -> object:
    return club.saved_rules_only, club.largest_bet, club.most_buy_in


def _described(club: Club) -> dict[str, changes.Value]:
    return {label: changes.value_of(getattr(club, name)) for name, label in SETTING_LABELS.items()}


@transaction.atomic
def start_season(actor: Member, ending: int) -> None:
    """End season `ending` and start the next. It is named so that a second click ends no other."""
    club = as_admin(actor)
    if club.season == ending:
        club.season += 1
        club.save(update_fields=["season"])
        log(actor, AdminAct.Kind.SEASON, amount=club.season)


@transaction.atomic
def make_invite(actor: Member, hours: int | None = None, most_uses: int | None = None) -> Invite:
    club = as_admin(actor)
    log(actor, AdminAct.Kind.INVITE)
    expires_at = timezone.now() + timedelta(hours=hours) if hours else None
    return Invite.objects.create(
        club=club, made_by=actor, expires_at=expires_at, most_uses=most_uses
    )


@transaction.atomic
def revoke_invite(actor: Member, invite_id: int) -> None:
    if as_admin(actor).invites.filter(pk=invite_id, revoked=False).update(revoked=True):
        log(actor, AdminAct.Kind.REVOKE)
