"""How a pro bot bids and bets, from the views of its seat. In all else it is an ordinary bot.

Weighing cards takes too long for the way of a move. So whoever is about to tick a table weighs
them first, and sends these commands. A pro bot that gets none moves as an ordinary one.
"""

from collections.abc import Iterable

from tables.engine import views
from tables.engine.cards.card import Cards
from tables.engine.cards.edge.worth import worth
from tables.engine.hand.moves import Bet, Bid
from tables.engine.hand.state import Phase
from tables.engine.rules.house import Rules

from .commands import Play
from .state import Table


def to_weigh(table: Table) -> dict[int, Cards]:
    """The cards seen by each pro bot whose turn it is, by member. A blind one is left out."""
    if table.phase not in (Phase.BID, Phase.BET):
        return {}
    pros = [s.person.member for s in table.seats if s.person.is_strong and not s.dismissed]
    return {
        member: own.spots[0].cards
        for member in pros
        if (own := views.own(table, member)) and own.is_turn and own.spots and own.spots[0].cards
    }


def weigh(hands: Iterable[Cards], rules: Rules) -> dict[str, bool]:
    """Whether each is ahead: for a bid as the banker's cards, and for a bet as a player's."""
    return {
        _key(cards, phase): worth(cards, rules, as_banker=phase is Phase.BID).edge > 0
        for cards in hands
        for phase in (Phase.BID, Phase.BET)
    }


def _key(cards: Cards, phase: Phase) -> str:
    return " ".join((phase, *cards))


def next_move(table: Table, weighed: dict[str, bool]) -> Play | None:
    """A pro bot's next bid or bet: the most on cards that are ahead, and else the least."""
    for member, cards in to_weigh(table).items():
        if (is_ahead := weighed.get(_key(cards, table.phase))) is not None:
            public, own = views.public(table), views.own(table, member)
            assert own is not None
            if public.phase is Phase.BID:
                return Play(member, public.hand, Bid(public.rules.top_bid if is_ahead else 0))
            return Play(member, public.hand, Bet((own.steps[-1 if is_ahead else 0],)))
    return None
