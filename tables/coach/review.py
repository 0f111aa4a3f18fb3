"""One seat's part in a completed hand: each decision, and where the result came from."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from tables.engine.cards.card import Cards
from tables.engine.cards.classes import SPECIALS, HandClass
from tables.engine.cards.edge.worth import worth
from tables.engine.cards.judging import best
from tables.engine.hand import stakes
from tables.engine.hand.moves import Bet, Bid, Call, Show, Step
from tables.engine.hand.settle import settled
from tables.engine.hand.state import Hand, Phase, Player
from tables.engine.rules.house import Arranging, Rules
from tables.engine.values import replace

CLOSE_CALL = 0.02
"""With an edge nearer to 0 than this, no choice is called a mistake."""


@dataclass(frozen=True)
class Decision:
    step: Step
    rules: Rules
    cards: Cards
    """Those that the player had seen."""
    is_mistake: bool
    cost: float
    """What the best choice was worth, beyond this one."""
    gain: float
    """What it adds to the decisions' part of the result."""


@dataclass(frozen=True)
class Wager(Decision):
    """A bid or a bet. Its gain is what it was worth beyond a choice made at random."""

    edge: float
    """A banker's for a bid, and a player's for a bet."""
    options: tuple[int, ...]
    chosen: int
    best: int


@dataclass(frozen=True)
class Pick(Decision):
    """Three cards picked by hand. The best pick is expected, so it can only lose."""

    shown_as: HandClass


@dataclass(frozen=True)
class Review:
    decisions: tuple[Wager | Pick, ...]
    was_blind: bool
    """They called, bid or bet with no card seen."""
    net: int
    from_cards: float
    from_decisions: float
    """The rest of the net is the luck of what came after."""


def review(hand: Hand, seat: int) -> Review:
    assert hand.phase is Phase.COMPLETED
    player, steps = hand.player(seat), hand.decisions(seat)
    decisions = tuple(_decisions(hand, player))
    # Where nothing was staked on a part of the hand, all five are the cards dealt.
    seen = (hand.banker is not None and hand.rules.cards_seen) or 5
    expected = hand.bid * sum(
        worth(spot.cards[:seen], hand.rules, as_banker=seat == hand.banker).edge
        * (spot.stake or _faced(hand))
        for spot in player.spots
    )
    blind = Call if hand.rules.cards_seen else (Call, Bid, Bet)
    return Review(
        decisions,
        was_blind=any(isinstance(step.move, blind) for step in steps),
        net=hand.net(seat),
        from_cards=expected - sum(each.gain for each in decisions if isinstance(each, Wager)),
        from_decisions=sum(each.gain for each in decisions),
    )


def _faced(hand: Hand) -> int:
    """The stakes that the banker plays against."""
    return sum(spot.stake for player in hand.players for spot in player.spots)


def _decisions(hand: Hand, player: Player) -> Iterator[Wager | Pick]:
    rules = hand.rules
    seen = player.spots[0].cards[: rules.cards_seen]
    for step in hand.decisions(player.seat):
        match step.move:
            case Bid(amount) if seen:
                edges = worth(seen, rules, as_banker=True).edge, worth(seen, rules).edge
                values = {n: _bid_value(hand, player, n, *edges) for n in range(rules.top_bid + 1)}
                yield _wager(step, rules, seen, edges[0], values, amount)
            case Bet((stake,)) if seen:
                edge = worth(seen, rules).edge
                values = {each: edge * each * hand.bid for each in stakes.allowed(hand, player)}
                yield _wager(step, rules, seen, edge, values, stake)
            case Show(spot=number) if rules.arranging is Arranging.MANUAL:
                if player.spots[number].hand_class not in SPECIALS:
                    yield _pick(step, hand, player, number)


def _bid_value(hand: Hand, player: Player, bid: int, banking: float, betting: float) -> float:
    """What a bid nets on average, with those two edges, if the other bids stay as they were.

    Who would have bet what is unknown, so each stake is taken as the average of the others' stakes.
    """
    others = [each for each in hand.players if each.seat != player.seat]
    bids = [each.bid or 0 for each in others]
    stake = fmean([s.stake for o in others for s in o.spots if s.stake] or hand.rules.bet_steps)
    top = max(bid, *bids)
    chance_to_bank = (bid == top) / (1 + bids.count(top))
    edge = chance_to_bank * len(others) * banking + (1 - chance_to_bank) * betting
    return max(top, 1) * stake * edge


def _wager(
    step: Step, rules: Rules, seen: Cards, edge: float, values: dict[int, float], chosen: int
) -> Wager:
    """Judge a bid or a bet against the best one. `values` has each option's average net."""
    options = tuple(values)
    right = options[-1] if edge > 0 else options[0]
    if values[chosen] > values[right]:
        # Where the banker wins ties, banking on poor cards can lose less than betting on them.
        right = chosen
    return Wager(
        step,
        rules,
        seen,
        is_mistake=chosen != right and abs(edge) >= CLOSE_CALL,
        cost=values[right] - values[chosen],
        gain=values[chosen] - fmean(values.values()),
        edge=edge,
        options=options,
        chosen=chosen,
        best=right,
    )


def _pick(step: Step, hand: Hand, player: Player, number: int) -> Pick:
    spot, rules = player.spots[number], hand.rules
    assert spot.hand_class is not None
    hand_class, three = best(spot.cards, rules)
    at_its_best = replace(spot, hand_class=hand_class, picked=three)
    is_mistake, cost = at_its_best.showdown_strength(rules) > spot.showdown_strength(rules), 0
    if is_mistake:
        spots = (*player.spots[:number], at_its_best, *player.spots[number + 1 :])
        might_have = settled(hand.with_player(replace(player, spots=spots)))
        cost = might_have.net(player.seat) - hand.net(player.seat)
    return Pick(step, rules, spot.cards, is_mistake, cost, -cost, spot.hand_class)
