"""One hand from start to settlement: a step gives a new hand, or raises Illegal."""

from collections.abc import Iterator

from tables.engine.cards import shuffle
from tables.engine.cards.card import Cards
from tables.engine.cards.judging import arranged, best
from tables.engine.errors import Illegal
from tables.engine.rules.house import Arranging, BankerMode, Rules
from tables.engine.values import replace

from . import bankers, stakes
from .moves import Bet, Bid, Call, Cut, Move, PlayLuck, Quit, SecondCut, Show, Step
from .settle import settled
from .state import Entrant, Hand, Phase, Player, Spot


def start(
    number: int, rules: Rules, seed: str, entrants: tuple[Entrant, ...], due_seat: int | None
) -> Hand:
    stake = rules.bet_steps[0] if rules.banker is BankerMode.NONE else 0
    players = tuple(
        Player(e.seat, e.member, e.stack, e.commitment, e.luck, (Spot(stake),), push=e.push)
        for e in entrants
    )
    return _advance(bankers.opening(Hand(number, rules, seed, entrants, due_seat, players)))


def take(hand: Hand, step: Step) -> Hand:
    if hand.is_over:
        raise Illegal("That hand is over.")
    player = hand.player(step.seat)
    hand = replace(hand, steps=(*hand.steps, step))
    match step.move:
        case Quit() as move:
            return _quit(hand, player, move)
        case PlayLuck() as move:
            return _play_luck(hand, player, move)
        case Call() as move:
            return _advance(_call(hand, player, move))
        case Bid() as move:
            return _advance(_bid(hand, player, move))
        case Bet() as move:
            return _advance(_bet(hand, player, move))
        case Cut() as move:
            return _advance(_cut(hand, player, move))
        case SecondCut() as move:
            return _advance(_second_cut(hand, player, move))
        case Show() as move:
            return _advance(_show(hand, player, move))


def replay(hand: Hand) -> Iterator[Hand]:
    """The hand at its start and after each of its steps, worked out afresh."""
    state = start(hand.number, hand.rules, hand.seed, hand.entrants, hand.due_seat)
    yield state
    for step in hand.steps:
        state = take(state, step)
        yield state


def default_move(hand: Hand, seat: int) -> Move:
    """What the table does for a player whose clock has ended."""
    match hand.phase:
        case Phase.CALL:
            return Call(wants=False)
        case Phase.BID:
            return Bid(0)
        case Phase.BET:
            return Bet(stakes.allowed(hand, hand.player(seat))[:1])
        case Phase.CUT:
            return Cut(None)
        case Phase.SECOND_CUT:
            return SecondCut(None)
    spots = hand.player(seat).spots
    number = _first_unshown(spots)
    return Show(best(spots[number].cards, hand.rules)[1], number)


def _phases(rules: Rules) -> list[Phase]:
    """A hand's phases in order. The deal follows the cut, which is early if cards are seen."""
    call = [Phase.CALL] if rules.banker is BankerMode.CALL else []
    betting = [Phase.BID] if rules.banker is BankerMode.BID else []
    betting += [] if rules.banker is BankerMode.NONE else [Phase.BET]
    middle = [Phase.CUT, *betting] if rules.cards_seen else [*betting, Phase.CUT]
    second_cut = [Phase.SECOND_CUT] if rules.second_cut else []
    return [Phase.READY, *call, *middle, *second_cut, Phase.ARRANGE]


def _advance(hand: Hand) -> Hand:
    """Close each phase that waits for nobody."""
    while not hand.waiting_for():
        match hand.phase:
            case Phase.BID:
                hand = bankers.after_bids(hand)
            case Phase.CUT:
                hand = dealt(hand)
            case Phase.SECOND_CUT:
                hand = dealt_out(hand)
            case Phase.ARRANGE:
                return settled(hand)
        phases = _phases(hand.rules)
        hand = replace(hand, phase=phases[phases.index(hand.phase) + 1])
    return hand


def dealt(hand: Hand) -> Hand:
    """Deal one card at a time, from the banker or else the lowest seat.

    That is five rounds, or with a second cut only those that are seen before the bets.
    """
    hand = replace(hand, dealt_from=hand.seats[0] if hand.banker is None else hand.banker)
    return _deal(hand, _deck(hand), hand.rules.cards_seen if hand.rules.second_cut else 5)


def dealt_out(hand: Hand) -> Hand:
    """After the second cut: shuffle what is left of the deck, and deal the other rounds."""
    seen = hand.rules.cards_seen
    undealt = _deck(hand)[seen * len(hand.dealing_order()) :]
    secrets = (player.second_secret for player in hand.players if player.second_secret)
    return _deal(hand, shuffle.reshuffled(undealt, hand.seed, secrets), 5 - seen)


def _deck(hand: Hand) -> Cards:
    secrets = (player.secret for player in hand.players if player.secret)
    return shuffle.shuffled(hand.rules.deck, hand.seed, secrets)


def _deal(hand: Hand, deck: Cards, rounds: int) -> Hand:
    order = [(player.seat, spot) for player, spot in hand.dealing_order()]
    cards = {place: deck[i : rounds * len(order) : len(order)] for i, place in enumerate(order)}

    def spots(player: Player) -> tuple[Spot, ...]:
        numbered = enumerate(player.spots)
        return tuple(replace(s, cards=s.cards + cards[player.seat, n]) for n, s in numbered)

    return replace(hand, players=tuple(replace(p, spots=spots(p)) for p in hand.players))


def _expect_turn(hand: Hand, player: Player, phase: Phase) -> None:
    if hand.phase is not phase:
        raise Illegal("It is not the time for that.")
    if player.seat not in hand.waiting_for():
        raise Illegal("It is not your move.")


def _call(hand: Hand, player: Player, move: Call) -> Hand:
    _expect_turn(hand, player, Phase.CALL)
    if move.wants:
        return replace(hand, asked=None, banker=player.seat)
    return bankers.after_pass(hand.with_player(replace(player, bid=0)), player.seat)


def _bid(hand: Hand, player: Player, move: Bid) -> Hand:
    _expect_turn(hand, player, Phase.BID)
    if not 0 <= move.amount <= hand.rules.top_bid:
        raise Illegal("A bid is from 0 to %(top)s.", top=hand.rules.top_bid)
    return hand.with_player(replace(player, bid=move.amount))


def _bet(hand: Hand, player: Player, move: Bet) -> Hand:
    if player.seat == hand.banker:
        raise Illegal("The banker does not bet.")
    _expect_turn(hand, player, Phase.BET)
    allowed = stakes.allowed(hand, player)
    known = {*allowed, *(step for step in hand.rules.bet_steps if step > allowed[0])}
    if not move.stakes or not known.issuperset(move.stakes):
        raise Illegal("A bet is one of %(steps)s.", steps=", ".join(map(str, allowed)))
    if len(move.stakes) > hand.spots_open():
        raise Illegal("Too many spots: you can have %(spots)s.", spots=hand.spots_open())
    if sum(move.stakes) > hand.stake_limit(player):
        raise Illegal("Your stack does not cover the worst case of that bet.")
    spots = tuple(replace(player.spots[0], stake=stake) for stake in move.stakes)
    return hand.with_player(replace(player, spots=spots))


def _cut(hand: Hand, player: Player, move: Cut) -> Hand:
    _expect_turn(hand, player, Phase.CUT)
    _expect_match(move.secret, player.commitment)
    second = move.second_commitment if hand.rules.second_cut else None
    if second is not None and not shuffle.is_hex32(second):
        raise Illegal("A commitment is 64 lower-case hex digits.")
    cut = replace(player, has_cut=True, secret=move.secret, second_commitment=second)
    return hand.with_player(cut)


def _second_cut(hand: Hand, player: Player, move: SecondCut) -> Hand:
    _expect_turn(hand, player, Phase.SECOND_CUT)
    _expect_match(move.secret, player.second_commitment)
    return hand.with_player(replace(player, has_cut_again=True, second_secret=move.secret))


def _expect_match(secret: str | None, commitment: str | None) -> None:
    if not shuffle.honours(secret, commitment):
        raise Illegal("That secret does not match its commitment.")


def _first_unshown(spots: tuple[Spot, ...]) -> int:
    return sum(spot.hand_class is not None for spot in spots)


def _show(hand: Hand, player: Player, move: Show) -> Hand:
    _expect_turn(hand, player, Phase.ARRANGE)
    if move.spot != _first_unshown(player.spots):
        raise Illegal("Show your spots once each, in order.")
    spots = list(player.spots)
    spots[move.spot] = shown(spots[move.spot], move, hand.rules)
    return hand.with_player(replace(player, spots=tuple(spots)))


def shown(spot: Spot, move: Show, rules: Rules) -> Spot:
    picked = move.picked
    if len(picked) not in (0, 3) or len(set(picked) & set(spot.cards)) != len(picked):
        raise Illegal("Pick exactly three of your cards, or declare no bull.")
    if rules.arranging is Arranging.AUTOMATIC:
        hand_class, picked = best(spot.cards, rules)
    else:
        hand_class = arranged(spot.cards, picked, rules)
    return replace(spot, picked=picked, hand_class=hand_class)


def _play_luck(hand: Hand, player: Player, move: PlayLuck) -> Hand:
    if not hand.takes_luck:
        raise Illegal("A luck card must be played before any card is seen.")
    if player.luck:
        raise Illegal("You can play one luck card a hand.")
    return hand.with_player(replace(player, luck=move.luck))


def _quit(hand: Hand, player: Player, move: Quit) -> Hand:
    fee, penalty = hand.quit_price(player.seat)
    fee = min(fee, move.funds)
    hand = hand.with_player(replace(player, fee=fee, penalty=min(penalty, move.funds - fee)))
    return replace(hand, phase=Phase.VOID, quitter=player.seat)
