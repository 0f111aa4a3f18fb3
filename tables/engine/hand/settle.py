"""Who pays whom, once every spot is shown."""

from tables.engine.rules.house import Ties
from tables.engine.values import replace

from . import economy
from .state import Hand, Payment, Phase, Player


def settled(hand: Hand) -> Hand:
    """Set the fees aside, collect from the losers, then pay the winners while chips last."""
    players = tuple(replace(player, fee=hand.fee_for(player)) for player in hand.players)
    left = {player.seat: economy.purse(hand.rules, player.stack - player.fee) for player in players}
    house = _house(hand)
    claims = [
        _claim(hand, house, player, spot)
        for player in hand.round_from(house.seat)[1:]
        for spot in range(len(player.spots))
    ]
    payments = []
    for claim in sorted(claims, key=lambda claim: claim.payer == house.seat):
        paid = int(min(claim.owed, left[claim.payer]))
        left[claim.payer] -= paid
        left[claim.payee] += paid
        payments.append(replace(claim, paid=paid))
    return replace(hand, players=players, payments=tuple(payments), phase=Phase.COMPLETED)


def _house(hand: Hand) -> Player:
    """Whom every other spot is compared with: the banker, or with none, the best hand."""
    if hand.banker is not None:
        return hand.player(hand.banker)
    return max(hand.players, key=lambda player: player.spots[0].strength(hand.rules))


def _claim(hand: Hand, house: Player, player: Player, number: int) -> Payment:
    spot, against = player.spots[number], house.spots[0]
    own, other = spot.showdown_strength(hand.rules), against.showdown_strength(hand.rules)
    if own == other and hand.rules.ties is Ties.NOBODY:
        return Payment(player.seat, number, player.seat, house.seat, multiplier=0, owed=0, paid=0)
    if own > other:
        winning, payer, payee = spot, house, player
    else:
        winning, payer, payee = against, player, house
    assert winning.hand_class is not None
    multiplier = hand.rules.multiplier(winning.hand_class)
    owed = spot.stake * multiplier * hand.bid
    return Payment(player.seat, number, payer.seat, payee.seat, multiplier, owed, paid=0)
