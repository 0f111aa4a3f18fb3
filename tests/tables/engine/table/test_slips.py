import pytest

from tables.engine.errors import Illegal
from tables.engine.hand.moves import Bet
from tables.engine.table import commands as c
from tests.support.engine import SPOTS, all_ready, expire, obey, seated_table


def test_the_clock_bets_what_is_on_the_slip_as_far_as_the_spots_go():
    table = obey(all_ready(seated_table(SPOTS, 6)), c.FillSlip(1, 1, (20, 50, 10)))
    with pytest.raises(Illegal, match="A bet is one of"):
        obey(table, c.FillSlip(1, 1, (7,)))
    assert [spot.stake for spot in expire(table).running.player(1).spots] == [20, 50, 10]
    table = obey(table, c.Play(2, 1, Bet((10,) * 3)), c.Play(3, 1, Bet((10,) * 2)))
    assert [spot.stake for spot in expire(table).running.player(1).spots] == [20, 50]
