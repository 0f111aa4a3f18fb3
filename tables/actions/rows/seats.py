"""What sitting down, topping up and standing up do to the ledger."""

from clubs.ledger import books, debts
from clubs.models import Account, Club, Reason
from clubs.rewards import luck, tasks
from common.errors import Refused
from tables.engine.table.events import SatDown, StackReturned, StoodUp, ToppedUp
from tables.engine.table.state import Table
from tables.models import Seat
from tables.notices import writing as notices

from .task_facts import possible


def follow(
    club_id: int,
    room_id: int,
    version: int,
    event: SatDown | ToppedUp | StoodUp | StackReturned,
    table: Table,
) -> None:
    """Write a seat's event to its row and the ledger. A score room's stack is opened, empty."""
    seat, person, rules = event.seat, event.seat.person, table.rules
    stack, key = Account.stack(person.member, room_id), f"room:{room_id}:{version}:{person.member}"
    purse = Account.pool(club_id) if person.is_bot else Account.wallet(person.member)
    chips = 0 if rules.is_scored and not isinstance(event, StackReturned) else seat.stack
    books.lock(club_id)
    if isinstance(event, StoodUp):
        Seat.objects.filter(room_id=room_id, member_id=person.member).delete()
    if isinstance(event, StoodUp | StackReturned):
        books.post(club_id, [books.Entry(stack, purse, chips, Reason.STAND_UP, f"{key}:out")])
        if chips and (taken := debts.collect(club_id, person.member)):
            notices.tell_debt(room_id, person.member, taken, debts.owed_by(person.member))
        if seat.luck:
            luck.hand_back([person.member], room_id)
        return
    amount = chips if isinstance(event, SatDown) else event.amount
    if amount and not person.is_bot and amount > (held := books.available(purse)):
        raise Refused("Your wallet holds only %(chips)s.", chips=held)
    if isinstance(event, SatDown):
        Seat.objects.create(room_id=room_id, member_id=person.member, number=seat.number)
        books.open_account(stack, Account.Kind.STACK, club_id, person.member)
        if not (person.is_bot or table.real_cards):
            tasks.draw_random(Club.objects.get(pk=club_id), person.member, possible(rules))
    books.post(club_id, [books.Entry(purse, stack, amount, Reason.BUY_IN, f"{key}:in")])
