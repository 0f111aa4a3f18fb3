from clubs.ledger import books, statement
from tests.support.world import (
    play_hand,
    post_charges,
)


def test_a_statements_running_balance_holds_across_pages(world):
    room = world.room(world.ann, world.bob)
    for _ in range(15):
        play_hand(room)
        post_charges(world.club)
    first, older = statement.statement(world.ann, None)
    second, _ = statement.statement(world.ann, older)
    balance = 0
    for line in reversed(first + second):
        balance += line.change
        assert line.balance == balance
    assert (len(first + second), balance) == (32, books.chips_of(world.ann.pk))
