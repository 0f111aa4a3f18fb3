"""Everything that the end of a hand writes, in the transaction that ends it."""

from collections import Counter
from collections.abc import Iterator

from django.utils import timezone

from clubs import standings
from clubs.actions import last_seen
from clubs.ledger import books, daily_limit, debts
from clubs.ledger.books import Entry
from clubs.models import Account, Club, Reason
from clubs.rewards import luck, tasks
from clubs.rewards.task_lines import Line
from common import sql
from tables import models
from tables.engine import codec
from tables.engine.hand.state import Hand, Phase, Player
from tables.engine.rules.house import Rules
from tables.engine.table.events import HandEnded
from tables.notices import writing as notices

from . import counting, results, stretches, task_facts

_CLUB_FIELDS = (
    "id",
    "time_zone",
    "luck_cap",
    "bot_hands_count",
    "daily_limit",
    "scores_only",
    "season",
)
"""In the model's order."""
_ID_OF_HAND = "SELECT id FROM tables_hand WHERE room_id = %s AND number = %s"
HANDS_BETWEEN_SIGHTINGS = 10


def allowance(club_id: int, member_id: int) -> int:
    """What a member may still keep from bots today. The lock holds until the books close."""
    books.lock(club_id)
    return daily_limit.left_today(_club(club_id), member_id)


def close_books(
    club_id: int, room_id: int, event: HandEnded, next_rules: Rules
) -> dict[int, tuple[Line, ...]]:
    """Record an ended hand and move its chips. Return the task lines of those it counted for."""
    hand = event.hand
    books.lock(club_id)
    club = _club(club_id)
    hand_id = _keep(club, room_id, event)
    if not hand.rules.is_scored:
        _move_chips(club, room_id, hand_id, event)
    if hand.phase is Phase.VOID or hand.is_recorded:
        return {}
    bots = {seat.person.member for seat in event.seats if seat.person.is_bot}
    people = [player for player in hand.players if player.member not in bots]
    if not hand.rules.is_scored:
        nets = results.from_people(event)
        from_bots = {p.member: hand.net(p.seat) - nets.get(p.member, 0) for p in people}
        standings.count_chips(club, nets, from_bots)
    if hand.number % HANDS_BETWEEN_SIGHTINGS == 0:
        last_seen.note(player.member for player in people)
    counting.count_hand(hand, people)
    if club.scores_only and hand.rules.is_scored:
        return {}
    if len(people) < (1 if club.bot_hands_count else 2):
        return {}
    played = [task_facts.played(hand, player) for player in people]
    return tasks.count_hand(club, played, task_facts.possible(next_rules))


def take_back(club_id: int, room_id: int, number: int) -> None:
    """Leave no trace of a recorded hand, in the lists or the standings. It moved no chips."""
    books.lock(club_id)
    hand = models.Hand.objects.get(room=room_id, number=number, recorded=True)
    if hand.count_at is None:
        stretches.take_back(hand)
    hand.links.all().delete()
    hand.participations.all().delete()
    hand.delete()


def _move_chips(club: Club, room_id: int, hand_id: int, event: HandEnded) -> None:
    hand = event.hand
    lucky = [player.member for player in hand.players if player.luck]
    if hand.phase is Phase.VOID:
        _charge_for_quit(club.pk, room_id, hand_id, event)
        if lucky:
            luck.hand_back(lucky, room_id)
        return
    paid = [*_winnings(room_id, hand_id, hand), *_luck_bonuses(club, hand_id, hand)]
    books.post(club.pk, paid, owed=list(_fees(club.pk, room_id, hand_id, hand)))
    if lucky:
        luck.use_up(lucky, room_id, hand_id)
    if lucky or event.bot_seats:
        _hold_to_the_limit(club, room_id, hand_id, event)


def _hold_to_the_limit(club: Club, room_id: int, hand_id: int, event: HandEnded) -> None:
    """Count what bots and luck cards have just paid, and return what is over the daily limit."""
    hand, entries = event.hand, []
    returned: Counter[int] = Counter()

    def give_back(member: int, account: str, chips: int) -> None:
        key = f"hand:{hand_id}:over:{account}"
        entries.append(
            Entry(account, Account.pool(club.pk), chips, Reason.OVER_LIMIT, key, hand_id)
        )
        returned[member] += chips

    for excess in event.excess:
        give_back(excess.member, Account.stack(excess.member, room_id), excess.chips)
    daily_limit.count(club, results.kept_from_bots(event))
    for player in hand.players:
        if bonus := luck.bonus(player.luck, hand.net(player.seat), club.luck_cap):
            kept = min(bonus, daily_limit.left_today(club, player.member))
            daily_limit.count(club, {player.member: kept})
            give_back(player.member, Account.wallet(player.member), bonus - kept)
    books.post(club.pk, entries)
    for member, chips in (+returned).items():
        notices.tell_over_limit(room_id, member, chips, club.daily_limit)


def _club(club_id: int) -> Club:
    """The club, with only the fields that the end of a hand needs, read without the ORM."""
    (row,) = sql.fetch(f"SELECT {', '.join(_CLUB_FIELDS)} FROM clubs_club WHERE id = %s", club_id)
    return Club.from_db("default", _CLUB_FIELDS, row)


def _keep(club: Club, room_id: int, event: HandEnded) -> int:
    hand, is_void = event.hand, event.hand.phase is Phase.VOID

    def classes(*players: Player) -> int:
        held = {spot.hand_class for player in players for spot in player.spots if not is_void}
        return sum(models.class_bit(hand_class) for hand_class in held if hand_class)

    now, held = timezone.now(), classes(*hand.players)
    times = sql.moment(now), sql.moment(now + stretches.wait_for_the_end(hand.rules))
    place = club.pk, room_id, hand.number, event.sitting, event.in_sitting
    sql.insert(
        models.Hand,
        "club_id room_id number sitting in_sitting luck_cap ended_at count_at classes record "
        "recorded",
        [(*place, club.luck_cap, *times, held, codec.dumps(hand), hand.is_recorded)],
    )
    ((hand_id,),) = sql.fetch(_ID_OF_HAND, room_id, hand.number)
    rows = [
        (
            hand_id,
            p.member,
            p.seat == hand.banker,
            None if is_void else hand.net(p.seat),
            classes(p),
        )
        for p in hand.players
    ]
    sql.insert(models.Participation, "hand_id member_id is_banker net classes", rows)
    return int(hand_id)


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


def _charge_for_quit(club_id: int, room_id: int, hand_id: int, event: HandEnded) -> None:
    """Charge a quitter the fee, then the penalty: from the stack, the wallet, then as a debt."""
    seat = next(seat for seat in event.seats if seat.number == event.hand.quitter)
    quitter, pool = event.hand.player(seat.number), Account.pool(club_id)
    stack, wallet = Account.stack(quitter.member, room_id), Account.wallet(quitter.member)
    in_stack, in_wallet, owed = seat.stack, books.available(wallet), []
    for reason, amount in (Reason.FEE, quitter.fee), (Reason.PENALTY, quitter.penalty):
        from_stack = min(amount, in_stack)
        from_wallet = min(amount - from_stack, in_wallet)
        in_stack, in_wallet = in_stack - from_stack, in_wallet - from_wallet
        key = f"hand:{hand_id}:{reason}:{seat.number}"
        owed.append(Entry(stack, pool, from_stack, reason, key, hand_id))
        owed.append(Entry(wallet, pool, from_wallet, reason, f"{key}:wallet", hand_id))
        if later := amount - from_stack - from_wallet:
            debts.incur(quitter.member, later, reason, key, hand_id)
            notices.tell_debt(room_id, quitter.member, 0, debts.owed_by(quitter.member))
    books.post(club_id, [], owed=owed)
