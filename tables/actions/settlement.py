"""Everything that the end of a hand writes, in the transaction that ends it."""

from collections.abc import Iterator

from django.utils import timezone

from clubs import standings
from clubs.actions import ledger, luck, tasks
from clubs.actions.ledger import Entry
from clubs.models import Account, Club, Reason
from clubs.task_lines import Line
from common import sql
from tables import models
from tables.engine.commands import HandEnded
from tables.engine.hand import Hand, Phase, Player
from tables.engine.rules import Rules
from tables.quick_json import dumps

from . import counting, task_facts

_CLUB_FIELDS = ("id", "time_zone", "luck_cap", "bot_hands_count", "season")  # In the model's order.


def close_books(
    club_id: int, room_id: int, event: HandEnded, next_rules: Rules
) -> dict[int, tuple[Line, ...]]:
    """Returns the task lines of those whose hand counted."""
    hand = event.hand
    ledger.lock(club_id)
    club = _club(club_id)
    hand_id = _keep(club, room_id, event)
    if not hand.rules.is_scored:
        _move_chips(club, room_id, hand_id, event)
    if hand.phase is Phase.VOID:
        return {}
    bots = {seat.person.member for seat in event.seats if seat.person.is_bot}
    people = [player for player in hand.players if player.member not in bots]
    if not hand.rules.is_scored:
        standings.count_hand(club, {player.member: hand.net(player.seat) for player in people})
    counting.count_hand(hand, people)
    if len(people) < (1 if club.bot_hands_count else 2):
        return {}
    played = [task_facts.played(hand, player) for player in people]
    return tasks.count_hand(club, played, task_facts.possible(next_rules))


def _move_chips(club: Club, room_id: int, hand_id: int, event: HandEnded) -> None:
    hand = event.hand
    lucky = [player.member for player in hand.players if player.luck]
    if hand.phase is Phase.VOID:
        ledger.post(club.pk, [], owed=list(_price_of_quit(club.pk, room_id, hand_id, event)))
        if lucky:
            luck.hand_back(lucky, room_id)
        return
    paid = [*_winnings(room_id, hand_id, hand), *_luck_bonuses(club, hand_id, hand)]
    ledger.post(club.pk, paid, owed=list(_fees(club.pk, room_id, hand_id, hand)))
    if lucky:
        luck.use_up(lucky, room_id, hand_id)


def _club(club_id: int) -> Club:
    """With only the fields that the end of a hand needs, which spares it a query by the ORM."""
    (row,) = sql.fetch(f"SELECT {', '.join(_CLUB_FIELDS)} FROM clubs_club WHERE id = %s", club_id)
    return Club.from_db("default", _CLUB_FIELDS, row)


def _keep(club: Club, room_id: int, event: HandEnded) -> int:
    hand, is_void = event.hand, event.hand.phase is Phase.VOID

    def classes(*players: Player) -> int:
        held = {spot.hand_class for player in players for spot in player.spots if not is_void}
        return sum(models.class_bit(hand_class) for hand_class in held if hand_class)

    row = models.Hand.objects.create(
        club_id=club.pk,
        room_id=room_id,
        number=hand.number,
        sitting=event.sitting,
        luck_cap=club.luck_cap,
        ended_at=timezone.now(),
        classes=classes(*hand.players),
        record=dumps(hand),
    )
    rows = [
        (row.pk, p.member, p.seat == hand.banker, None if is_void else hand.net(p.seat), classes(p))
        for p in hand.players
    ]
    sql.insert(models.Participation, "hand_id member_id is_banker net classes", rows)
    return row.pk


def _winnings(room_id: int, hand_id: int, hand: Hand) -> Iterator[Entry]:
    stacks = {player.seat: Account.stack(player.member, room_id) for player in hand.players}
    for payment in hand.payments:
        payer, payee = stacks[payment.payer], stacks[payment.payee]
        key = f"hand:{hand_id}:play:{payment.seat}:{payment.spot}"
        yield Entry(payer, payee, payment.paid, Reason.PLAY, key, hand_id)


def _luck_bonuses(club: Club, hand_id: int, hand: Hand) -> Iterator[Entry]:
    for player in hand.players:
        if player.luck:
            bonus = luck.bonus(player.luck, hand.net(player.seat), club.luck_cap)
            wallet, key = Account.wallet(player.member), f"hand:{hand_id}:luck:{player.seat}"
            yield Entry(Account.pool(club.pk), wallet, bonus, Reason.LUCK, key, hand_id)


def _fees(club_id: int, room_id: int, hand_id: int, hand: Hand) -> Iterator[Entry]:
    for player in hand.players:
        stack, key = Account.stack(player.member, room_id), f"hand:{hand_id}:fee:{player.seat}"
        yield Entry(stack, Account.pool(club_id), player.fee, Reason.FEE, key, hand_id)


def _price_of_quit(club_id: int, room_id: int, hand_id: int, event: HandEnded) -> Iterator[Entry]:
    """The fee and then the penalty, each from the stack as far as it goes and then the wallet."""
    seat = next(seat for seat in event.seats if seat.number == event.hand.quitter)
    quitter, left, pool = event.hand.player(seat.number), seat.stack, Account.pool(club_id)
    stack, wallet = Account.stack(quitter.member, room_id), Account.wallet(quitter.member)
    for reason, amount in (Reason.FEE, quitter.fee), (Reason.PENALTY, quitter.penalty):
        key, from_stack = f"hand:{hand_id}:{reason}:{seat.number}", min(amount, left)
        left -= from_stack
        yield Entry(stack, pool, from_stack, reason, key, hand_id)
        yield Entry(wallet, pool, amount - from_stack, reason, f"{key}:wallet", hand_id)
