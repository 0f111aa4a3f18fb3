"""Notices in words, which any language can say."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import BooleanField, Count, ExpressionWrapper, Max, Q, QuerySet
from django.utils.translation import gettext_noop as _

from accounts.models import User
from clubs.models import Club, Member
from common import changes, sql
from common.direction import isolated
from tables import rule_words
from tables.engine.rules import rules_file
from tables.engine.table.events import Why
from tables.explain import Sentence, accounted, sentence
from tables.models import Notice, Room

Kind = Notice.Kind
MOST_PLACES = 3
_ANY_AT_TABLE = (
    "SELECT 1 FROM tables_notice WHERE member_id = %s "
    f"AND (room_id = %s OR kind = '{Kind.APPLICANT}') LIMIT 1"
)
_ANY_OF_A_USER = (
    "SELECT 1 FROM tables_notice WHERE member_id IN "
    "(SELECT id FROM clubs_member WHERE user_id = %s) LIMIT 1"
)
_STOOD_UP = {
    Why.AFTER_HAND: _("You have left the table."),
    Why.CLOCKS: _("You missed three hands running, so you were stood up."),
    Why.DISMISSED: _("The host stood you up."),
    Why.CLOSED: _("The room has closed."),
    Why.IDLE: _("Nobody used the room for two weeks, so you were stood up."),
}
_PLAIN = {
    Kind.LAST_CHANCE: _("Miss one more hand and you will be stood up."),
    Kind.AUTOPLAY: _("Autoplay has stopped: the next hand needs your own Ready."),
    Kind.CLOSING: _("%(name)s has closed the room. It closes after this hand."),
    Kind.LOCKED: _("%(name)s has locked the room. Nobody new can come in."),
    Kind.RULES: _("%(name)s changed the rules:"),
    Kind.LUCK_BACK: _("%(name)s switched luck cards off, so you have your card back."),
    Kind.SLIP_CUT: _("The spare spots have gone, so your bet is down to %(spots)s."),
    Kind.NEWCOMERS: _(
        "Only an admin's room or invite lets newcomers into the club now. By another member's "
        "room they can ask to join. You can change that under Manage → Settings."
    ),
    Kind.CLUB_DELETED: _("%(name)s has deleted a club that you were in."),
}
_UNREAD_HANDS = {
    (False, False): _("While you were away, hand %(hands)s:"),
    (False, True): _("While you were away, hands %(hands)s:"),
    (True, False): _("Hand %(hand)s:"),
    (True, True): _("Hands %(hands)s:"),
}
"""By whether they took part in any, and whether there are several."""


class Told(NamedTuple):
    id: int
    kind: str
    sentences: tuple[Sentence, ...]
    changes: tuple[tuple[str, Any, Any], ...]
    """For new rules: what differs, the stakes first."""
    applicants: tuple[tuple[int, str], ...] = ()
    """The id and the name of each whom it names."""


def _in_order(notices: QuerySet[Notice]) -> list[Notice]:
    found = notices.select_related("about__user", "about__merged_into__user")
    return sorted(found, key=lambda notice: (notice.room_id or 0, Kind.values.index(notice.kind)))


def at_table(member_id: int, room_id: int) -> tuple[Told, ...]:
    """The notices to show a member in a room. Every socket asks as it opens; most have none."""
    if not sql.fetch(_ANY_AT_TABLE, member_id, room_id):
        return ()
    shown = Notice.objects.filter(Q(room=room_id) | Q(kind=Kind.APPLICANT), member=member_id)
    return tuple(map(_told, _in_order(shown)))


class Unread(NamedTuple):
    """What the top of a page shows of a person's notices."""

    places: dict[Room | Club, list[Told]]
    """The few with the latest news. New rules cannot be dismissed, so they come last."""
    in_all: int
    """How many could be dismissed, if some of those are not shown, and otherwise 0."""
    newest: int


def of_user(user: User) -> QuerySet[Notice]:
    is_theirs = Q(member__status=Member.Status.ACTIVE) | Q(kind=Kind.CLUB_DELETED)
    return Notice.objects.filter(is_theirs, member__user=user)


def unread(user: User) -> Unread:
    """Every page asks, and most people have none."""
    if not sql.fetch(_ANY_OF_A_USER, user.pk):
        return Unread({}, 0, 0)
    mine = of_user(user)
    passing = ~Q(kind=Kind.RULES)
    by_place = mine.values("room", "member").annotate(last=Max("pk", filter=passing, default=0))
    # A club's own notices, such as of an applicant, go before its rooms'.
    of_a_room = ExpressionWrapper(Q(room__isnull=False), BooleanField())
    if not (chosen := by_place.order_by(of_a_room, "-last", "-room")[:MOST_PLACES]):
        return Unread({}, 0, 0)
    there = reduce(or_, (Q(room=each["room"], member=each["member"]) for each in chosen))
    found = mine.filter(there).select_related("room__host__user", "member__club")
    places: dict[Room | Club, list[Told]] = {}
    for notice in (shown := _in_order(found.defer("room__state"))):
        places.setdefault(notice.room or notice.member.club, []).append(_told(notice))
    count, newest = mine.filter(passing).aggregate(Count("pk"), Max("pk")).values()
    has_more = count > sum(notice.kind != Kind.RULES for notice in shown)
    return Unread(places, count if has_more else 0, newest or 0)


def _told(notice: Notice) -> Told:
    changed: list[changes.Change] = []
    if notice.kind == Kind.RULES:
        old, new = (rules_file.unchecked(notice.facts[key]) for key in ("old", "new"))
        changed = rule_words.differences(old, new)
    frozen = tuple((label, _frozen(old), _frozen(new)) for label, old, new in changed)
    if notice.kind == Kind.APPLICANT:
        return _of_applicants(notice)
    return Told(notice.pk, notice.kind, tuple(_sentences(notice, bool(changed))), frozen)


def _of_applicants(notice: Notice) -> Told:
    found = Member.objects.filter(pk__in=notice.facts.get("named", [notice.about_id]))
    named = tuple((each.pk, each.name) for each in found.select_related("user").order_by("pk"))
    count = notice.facts.get("count", 1)
    if count > len(named):
        message = _("%(count)s people ask to join the club, among them %(name)s.")
    elif count > 1:
        message = _("%(name)s ask to join the club.")
    else:
        message = _("%(name)s asks to join the club.")
    said = sentence(message, name=", ".join(isolated(name) for _id, name in named), count=count)
    return Told(notice.pk, notice.kind, (said,), (), named)


def _frozen(value: changes.Value) -> object:
    return value if isinstance(value, str) else tuple(value)


def _sentences(notice: Notice, has_changes: bool) -> Iterator[Sentence]:
    facts, name = notice.facts, notice.about.name if notice.about else ""
    match notice.kind:
        case Kind.STOOD_UP:
            if last := facts["last"]:
                yield sentence(_("Hand %(hand)s:"), hand=last["hand"])
                yield from _account(last)
            yield sentence(_STOOD_UP[facts["why"]])
            if facts["chips"] is not None:
                yield _to_the_wallet(facts)
            elif facts["why"] != Why.CLOSED:
                yield sentence(_("Your score still counts."))
        case Kind.CLOSING if facts.get("scores_only"):
            message = _(
                "%(name)s switched the club to Scores only, so this room closes after this hand."
            )
            yield sentence(message, name=name)
        case Kind.STACK:
            yield from (sentence(_("This room keeps a score now.")), _to_the_wallet(facts))
        case Kind.OVER_LIMIT:
            message = _("The pool pays a member %(limit)s a day at most, so %(chips)s went back.")
            yield sentence(message, limit=facts["limit"], chips=facts["chips"])
        case Kind.DEBT:
            if facts["taken"]:
                message = _("%(chips)s that you owed the pool came out of your wallet.")
                yield sentence(message, chips=facts["taken"])
            if facts["owed"]:
                message = _("You owe the pool %(chips)s, to be taken when you leave a table.")
                yield sentence(message, chips=facts["owed"])
        case Kind.SEAT if facts["is_held"]:
            yield sentence(_("A seat is free, and is held for you for a moment."))
        case Kind.SEAT if facts.get("is_locked"):
            yield sentence(_("The room was locked, so you are no longer in its queue."))
        case Kind.SEAT:
            yield sentence(_("A seat was held for you, and has gone to the next in line."))
        case Kind.AWAY:
            earlier = "… " if facts["count"] > len(facts["hands"]) else ""
            hands = earlier + ", ".join(map(str, facts["hands"]))
            message = _UNREAD_HANDS[bool(facts.get("in_person")), facts["count"] > 1]
            yield from (sentence(message, hand=hands, hands=hands), *_account(facts))
        case Kind.SAT_OUT:
            message = (
                _("You were not ready, and sat out hand %(hands)s.")
                if len(facts["hands"]) == 1
                else _("You were not ready, and sat out hands %(hands)s.")
            )
            yield sentence(message, hands=", ".join(map(str, facts["hands"])))
        case Kind.CLOCK:
            yield sentence(_("Time ran out in hand %(hand)s."), hand=facts["hand"])
            yield from dict.fromkeys(map(_by_the_clock, facts["moves"]))
        case Kind.POLL if facts["passed"]:
            yield sentence(_("The table has voted to end this sitting."))
        case Kind.POLL:
            yield sentence(_("The vote to end this sitting failed. Play goes on."))
        case Kind.HOST if facts.get("scores"):
            yield sentence(_("%(name)s keeps the score now."), name=name)
        case Kind.HOST if notice.about_id == notice.member_id:
            yield sentence(_("You are the host now."))
        case Kind.HOST:
            yield sentence(_("%(name)s is the host now."), name=name)
        case Kind.RULES if not has_changes:
            yield sentence(_("%(name)s changed the rules, and changed them back."), name=name)
        case kind:
            yield sentence(_PLAIN[Kind(kind)], name=name, spots=facts.get("spots"))


def _to_the_wallet(facts: dict[str, Any]) -> Sentence:
    return sentence(_("%(chips)s chips went to your wallet."), chips=facts["chips"])


def _account(facts: dict[str, Any]) -> tuple[Sentence, ...]:
    return accounted(facts["net"], facts["fees"], facts["luck"], is_scored=facts["scored"])


def _by_the_clock(move: dict[str, Any]) -> Sentence:
    if move["type"] == "bet":
        stakes = " + ".join(f"{stake:,}" for stake in move["stakes"])
        return sentence(_("The clock bet %(stakes)s for you."), stakes=stakes)
    if move["type"] == "show":
        return sentence(_("The clock showed your best hand."))
    return sentence(_("The clock passed for you."))
