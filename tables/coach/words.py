"""A review in words that a casual player follows."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext_noop as _

from tables.engine.cards.card import Cards
from tables.engine.cards.classes import HandClass
from tables.engine.cards.edge.worth import worth
from tables.engine.cards.judging import best
from tables.engine.hand.moves import Bid
from tables.engine.hand.state import Hand, Phase
from tables.engine.rules.house import Rules, Ties
from tables.explain import Sentence, sentence

from .review import Pick, Wager, review


@dataclass(frozen=True)
class Appraisal:
    """Some cards as the player saw them, and what was decided on them."""

    cards: Cards
    worth: tuple[Sentence, ...]
    outs: dict[HandClass, int]
    decisions: tuple[tuple[Wager | Pick, tuple[Sentence, ...]], ...]


@dataclass(frozen=True)
class Commentary:
    was_blind: bool
    appraisals: tuple[Appraisal, ...]


def commentary(hand: Hand, seat: int | None) -> Commentary | None:
    """The coach's remarks on a seat's hand. None for an onlooker, or a hand not played out."""
    if seat is None or hand.phase is not Phase.COMPLETED:
        return None
    reviewed, rules = review(hand, seat), hand.rules
    moments = [each.cards for each in reviewed.decisions]
    moments = moments or [spot.cards for spot in hand.player(seat).spots]
    appraisals = tuple(
        Appraisal(
            cards,
            tuple(of_cards(cards, rules, as_banker=seat == hand.banker)),
            worth(cards, rules).outs if len(cards) == 4 else {},
            tuple((d, tuple(of_decision(d))) for d in reviewed.decisions if d.cards == cards),
        )
        for cards in dict.fromkeys(moments)
    )
    return Commentary(reviewed.was_blind, appraisals)


def amount(value: float) -> str:
    """An average as text, to two figures or so, since it is no whole number."""
    size = abs(value)
    return f"{size:,.0f}" if size >= 10 else f"{round(size, 1 if size >= 1 else 2):g}"


def of_cards(cards: Cards, rules: Rules, *, as_banker: bool = False) -> Iterator[Sentence]:
    value = worth(cards, rules, as_banker=as_banker)
    if len(cards) == 4:
        bulls = [each for each in value.outs if each is not HandClass.NO_BULL]
        if bulls:
            # The class that carries most of their worth, and of equals the highest.
            name = max(reversed(bulls), key=lambda c: value.outs[c] * rules.multiplier(c))
            yield sentence(
                _("%(outs)s of the %(unseen)s unseen cards would make %(name)s."),
                outs=value.outs[name],
                unseen=sum(value.outs.values()),
                name=name,
            )
        if misses := value.outs.get(HandClass.NO_BULL):
            yield sentence(_("%(outs)s would leave no bull."), outs=misses)
    yield sentence(
        _("On average these cards win %(edge)s for each chip bet.")
        if value.edge > 0
        else _("On average these cards lose %(edge)s for each chip bet."),
        edge=amount(value.edge),
    )
    chance = f"{min(max(value.win, 0.01), 0.99):.0%}"
    yield sentence(_("They beat another hand about %(chance)s of the time."), chance=chance)
    if value.tie >= 0.01:
        yield sentence(_("They tie about %(chance)s of the time."), chance=f"{value.tie:.0%}")
    if (value.edge > 0) != (value.win > (1 - value.tie) / 2):
        yield sentence(
            _("But when they win, they win more.")
            if value.edge > 0
            else _("But the hands that beat them are paid more.")
        )
    if rules.ties is Ties.BANKER and not as_banker:
        banking = worth(cards, rules, as_banker=True).edge
        yield sentence(
            _("For the banker, who wins ties, they would win %(edge)s.")
            if banking > 0
            else _("For the banker, who wins ties, they would lose %(edge)s."),
            edge=amount(banking),
        )
    if not value.is_exact:
        yield sentence(_("With three cards, the edge and the chance are estimates."))


def of_decision(decision: Wager | Pick) -> Iterator[Sentence]:
    """What was chosen, what was best, and what the difference cost."""
    yield chosen(decision)
    if isinstance(decision, Pick):
        yield from _of_pick(decision)
    elif len(decision.options) == 1:
        yield sentence(_("No other bet was open to you."))
    elif decision.is_mistake:
        yield _better(decision)
        yield (
            sentence(_("On average that costs %(cost)s."), cost=amount(decision.cost))
            if decision.cost
            else sentence(_("With the bids that the others made, it cost nothing."))
        )
    elif decision.chosen == decision.best:
        yield _right(decision)
    else:
        yield sentence(_("It was so close that any choice was fine."))


def chosen(decision: Wager | Pick) -> Sentence:
    if isinstance(decision, Pick):
        return sentence(_("You showed %(name)s."), name=decision.shown_as)
    if not isinstance(decision.step.move, Bid):
        return sentence(_("You bet %(amount)s."), amount=decision.chosen)
    if decision.chosen:
        return sentence(_("You bid ×%(amount)s."), amount=decision.chosen)
    return sentence(_("You did not bid."))


def _right(wager: Wager) -> Sentence:
    if isinstance(wager.step.move, Bid):
        return sentence(_("The top bid was right.") if wager.best else _("That was right."))
    return sentence(
        _("The largest bet was right.") if wager.edge > 0 else _("The smallest bet was right.")
    )


def _better(wager: Wager) -> Sentence:
    if not isinstance(wager.step.move, Bid):
        return sentence(_("A bet of %(amount)s would have been best."), amount=wager.best)
    if wager.best:
        return sentence(_("The top bid, ×%(amount)s, would have been best."), amount=wager.best)
    return sentence(_("Not bidding would have been best."))


def _of_pick(pick: Pick) -> Iterator[Sentence]:
    if not pick.is_mistake:
        yield sentence(_("These cards make nothing better."))
        return
    yield best_pick(pick.cards, pick.rules)
    yield (
        sentence(_("Missing it cost %(cost)s."), cost=int(pick.cost))
        if pick.cost > 0
        else sentence(_("This time, missing it cost nothing."))
    )


def best_pick(cards: Cards, rules: Rules) -> Sentence:
    name, three = best(cards, rules)
    if not three:
        return sentence(_("No three of these make a bull."))
    return sentence(_("Picking %(cards)s gives %(name)s."), cards=three, name=name)
