from tables.engine import views
from tables.engine.hand.moves import Bid
from tables.engine.hand.state import Phase
from tables.engine.rules.house import BID
from tables.engine.table import commands as c
from tests.support.engine import all_ready, expire, obey, seated_table


def test_the_fifth_card_and_the_bids_stay_hidden_until_their_time():
    table = obey(all_ready(seated_table(BID, 2)), c.Play(0, 1, Bid(3)))
    assert [seat.bid for seat in views.public(table).seats] == [None, None]
    for phase, seen in (Phase.BID, 4), (Phase.BET, 4), (Phase.ARRANGE, 5):
        assert (table.phase, len(views.own(table, 1).spots[0].cards)) == (phase, seen)
        table = expire(table)
