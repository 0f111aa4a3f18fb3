import pytest

from tables.engine import views
from tables.engine.errors import Illegal
from tables.engine.hand.moves import Bet, Bid
from tables.engine.rules.house import PARTY
from tables.engine.table import commands as c
from tests.support.engine import all_ready, expire, obey, seated_table


def test_whoever_bid_highest_and_lost_the_draw_cannot_bet_the_least():
    table = all_ready(seated_table(PARTY, 3))
    table = obey(table, *(c.Play(n, 1, Bid(bid)) for n, bid in enumerate((3, 3, 2))))
    loser = 1 - table.running.banker
    assert [views.own(table, n).steps for n in (loser, 2)] == [(2,), (1, 2)]
    with pytest.raises(Illegal, match="A bet is one of 2"):
        obey(table, c.Play(loser, 1, Bet((1,))))
    assert expire(table).running.player(loser).spots[0].stake == 2
    passed = expire(all_ready(seated_table(PARTY, 3)))
    assert {views.own(passed, n).steps for n in passed.running.waiting_for()} == {(1, 2)}
