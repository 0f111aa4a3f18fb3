"""Everything that the end of a hand writes, in the transaction that ends it."""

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

from . import counting, states, task_facts

_CLUB_FIELDS = ("id", "time_zone", "luck_cap", "bot_hands_count", "season")  # In the model's order.


def close_books(
    club_id: int, room_id: int, event: HandEnded, next_rules: Rules
) -> dict[int, tuple[Line, ...]]:
    """Returns the task lines of those whose hand counted."""
    hand = event.hand
    ledger.lock(club_id)
    club = _club(club_id)
    hand_id = _keep(club, room_id, event)
    lucky = [player.member for player in hand.players if player.luck]
    if hand.phase is Phase.VOID:
        ledger.post(club_id, [], owed=_price_of_quit(club_id, room_id, hand_id, event))
        if lucky:
            luck.hand_back(lucky, room_id)
        return {}
    ledger.post(
        club_id,
        _winnings(club, room_id, hand_id, hand),
        owed=_fees(club_id, room_id, hand_id, hand),
    )
    if lucky:
        luck.use_up(lucky, room_id, hand_id)
    bots = {seat.person.member for seat in event.seats if seat.person.is_bot}
    people = [player for player in hand.players if player.member not in bots]
    standings.count_hand(club, {player.member: hand.net(player.seat) for player in people})
    counting.count_hand(hand, people)
    if len(people) < (1 if club.bot_hands_count else 2):
        return {}
    return tasks.count_hand(
        club,
        [task_facts.played(hand, player) for player in people],
        task_facts.possible(next_rules),
    )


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
        record=states.dumps(hand),
    )
    rows = [
        (row.pk, p.member, p.seat == hand.banker, None if is_void else hand.net(p.seat), classes(p))
        for p in hand.players
    ]
    sql.insert(models.Participation, "hand_id member_id is_banker net classes", rows)
    return row.pk


def _winnings(club: Club, room_id: int, hand_id: int, hand: Hand) -> list[Entry]:
    stacks = {player.seat: Account.stack(player.member, room_id) for player in hand.players}
    entries = [
        Entry(
            stacks[p.payer],
            stacks[p.payee],
            p.paid,
            Reason.PLAY,
            f"hand:{hand_id}:play:{p.seat}:{p.spot}",
            hand_id,
        )
        for p in hand.payments
    ]
    for player in hand.players:
        if player.luck:
            bonus = luck.bonus(player.luck, hand.net(player.seat), club.luck_cap)
            key = f"hand:{hand_id}:luck:{player.seat}"
            entries.append(
                Entry(
                    Account.pool(club.pk),
                    Account.wallet(player.member),
                    bonus,
                    Reason.LUCK,
                    key,
                    hand_id,
                )
            )
    return entries


def _fees(club_id: int, room_id: int, hand_id: int, hand: Hand) -> list[Entry]:
    pool = Account.pool(club_id)
    return [
        Entry(
            Account.stack(p.member, room_id),
            pool,
            p.fee,
            Reason.FEE,
            f"hand:{hand_id}:fee:{p.seat}",
            hand_id,
        )
        for p in hand.players
    ]


def _price_of_quit(club_id: int, room_id: int, hand_id: int, event: HandEnded) -> list[Entry]:
    """The fee and then the penalty, each from the stack as far as it goes and then the wallet."""
    seat = next(seat for seat in event.seats if seat.number == event.hand.quitter)
    quitter, left, pool = event.hand.player(seat.number), seat.stack, Account.pool(club_id)
    entries = []
    for reason, amount in (Reason.FEE, quitter.fee), (Reason.PENALTY, quitter.penalty):
        key, from_stack = f"hand:{hand_id}:{reason}:{seat.number}", min(amount, left)
        left -= from_stack
        entries += [
            Entry(Account.stack(quitter.member, room_id), pool, from_stack, reason, key, hand_id),
            Entry(
                Account.wallet(quitter.member),
                pool,
                amount - from_stack,
                reason,
                f"{key}:wallet",
                hand_id,
            ),
        ]
    return entries
