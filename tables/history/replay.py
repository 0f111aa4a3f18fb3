"""A finished hand as frames for the real table's graphics."""

from dataclasses import dataclass

from django.utils.translation import gettext_noop as _

from accounts.avatars import without_photo
from clubs.models import LuckCard, Member
from tables.actions.people import person
from tables.engine import views
from tables.engine.hand import economy, moves, play
from tables.engine.hand.state import Hand
from tables.engine.table.state import Person, Seat, Table
from tables.engine.values import replace
from tables.engine.views import PublicView
from tables.explain import Sentence, sentence


@dataclass(frozen=True)
class Frame:
    caption: Sentence
    by_clock: bool
    view: PublicView
    by_autoplay: bool = False


def frames(hand: Hand, members: dict[int, Member], *, with_photos: bool = False) -> list[Frame]:
    people = {pk: replace(person(member), member=pk) for pk, member in members.items()}
    if not with_photos:
        people = {pk: replace(p, avatar=without_photo(p.avatar)) for pk, p in people.items()}
    states = list(play.replay(hand))
    shown = [Frame(sentence(_("The hand starts.")), False, _view(states[0], people))]
    for step, state in zip(hand.steps, states[1:], strict=True):
        name = str(members[hand.player(step.seat).member])
        shown.append(
            Frame(_caption(step.move, name), step.by_clock, _view(state, people), step.by_autoplay)
        )
    return shown


def _view(hand: Hand, people: dict[int, Person]) -> PublicView:
    """What the table saw, with each player's own cards turned up as well."""
    seats = tuple(
        Seat(
            p.seat,
            people[p.member],
            economy.floored(hand.rules, p.stack + hand.net(p.seat) - p.fee - p.penalty),
        )
        for p in hand.players
    )
    table = Table(hand.rules, hand.seed, seats=seats, hand=hand)
    public = views.public(table)
    opened = []
    for seat in public.seats:
        own = views.own(table, seat.person.member)
        if own and own.spots:
            spots = tuple(views.SpotView(spot.stake, spot.backs, spot.cards) for spot in own.spots)
            opened.append(replace(seat, spots=spots))
        else:
            opened.append(seat)
    return replace(public, seats=tuple(opened), closed=True)


def _caption(move: moves.Move, name: str) -> Sentence:
    match move:
        case moves.Call(True):
            return sentence(_("%(name)s calls for the bank."), name=name)
        case moves.Call():
            return sentence(_("%(name)s passes."), name=name)
        case moves.Bid(0):
            return sentence(_("%(name)s does not bid."), name=name)
        case moves.Bid(amount):
            return sentence(_("%(name)s bids %(amount)s."), name=name, amount=amount)
        case moves.Bet(stakes):
            return sentence(
                _("%(name)s bets %(amount)s."), name=name, amount=" + ".join(map(str, stakes))
            )
        case moves.Cut(None) | moves.SecondCut(None):
            return sentence(_("%(name)s's secret did not arrive, and is left out."), name=name)
        case moves.Cut():
            return sentence(_("%(name)s's browser adds its secret to the shuffle."), name=name)
        case moves.SecondCut():
            return sentence(_("%(name)s's browser adds its secret to the second cut."), name=name)
        case moves.Show(()):
            return sentence(_("%(name)s shows."), name=name)
        case moves.Show(picked):
            return sentence(_("%(name)s picks %(cards)s and shows."), name=name, cards=picked)
        case moves.PlayLuck(luck):
            return sentence(
                _("%(name)s plays a luck card: %(card)s."),
                name=name,
                card=LuckCard.Kind(luck).label,
            )
    return sentence(_("%(name)s quits."), name=name)
