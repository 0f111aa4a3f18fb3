from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine.errors import Illegal
from tables.engine.hand import play
from tables.engine.hand.moves import Bet, Bid, Luck
from tables.engine.hand.stakes import allowed
from tables.engine.hand.state import Entrant, Phase
from tables.engine.rules.house import PARTY, Chips
from tables.engine.table import commands as c
from tables.engine.table.state import Person
from tests.support.engine import (
    NONE,
    SEED,
    TEN,
    all_ready,
    house_rules,
    in_person,
    obey,
    party_hand,
    seated_table,
    take,
)


def test_a_score_goes_below_zero_and_stays_with_its_player_until_the_sitting_ends(rig):
    rig(TEN, NONE)
    table, _ = party_hand(seated_table(replace(PARTY, hands=2), 2), 4, 2)
    table = obey(table, c.Leave(1), c.Sit(Person(1, "", "0"), 999))
    assert [seat.stack for seat in table.seats] == [32, -32]
    for refused in c.TopUp(1, 500, 0), c.UseLuck(1, 2, Luck.FREE):
        with pytest.raises(Illegal, match="uses no chips"):
            obey(table, refused)
    with pytest.raises(Illegal, match="only between sittings"):
        obey(table, c.ChangeRules(replace(table.rules, chips=Chips.WALLET)))
    table = obey(all_ready(table), c.ForceQuit(1, 2, 100, 0), c.Sit(Person(1, "", "0"), 0))
    assert [score.total for score in table.scores] == [32, -132] == [s.stack for s in table.seats]
    table = obey(in_person(all_ready(table)), c.PlayAgain(0, 1))
    assert [seat.stack for seat in table.seats] == [0, 0]


@settings(max_examples=200)
@given(house_rules(), st.data())
def test_nobody_bets_what_was_not_offered_and_quitting_is_never_cheaper_than_losing(rules, data):
    rules, stacks = replace(rules, quit_factor=None), st.integers(rules.least_buy_in, 10**6)
    pushes = st.sampled_from(
        [None, rules.largest_bet if rules.largest_bet > rules.bet_steps[-1] else None]
    )
    entrants = tuple(
        Entrant(n, n, data.draw(stacks), push=data.draw(pushes)) for n in range(rules.players)
    )
    hand = play.start(2, rules, SEED, entrants, None)
    while not hand.is_over:
        seat, before = hand.waiting_for()[0], hand
        move = play.default_move(hand, seat)
        if hand.phase is Phase.BID:
            move = Bid(data.draw(st.integers(0, rules.top_bid)))
        elif hand.phase is Phase.BET:
            offered = allowed(hand, hand.player(seat))
            for stake in {*rules.bet_steps, rules.largest_bet, offered[-1] + 1} - set(offered):
                with pytest.raises(Illegal):
                    take(hand, (seat, Bet((stake,))))
            move = Bet((data.draw(st.sampled_from(offered)),))
        hand = take(hand, (seat, move))
    assert sum(map(hand.net, hand.seats)) == 0
    assert not rules.is_scored or all(each.paid == each.owed for each in hand.payments)
    for player in hand.players:
        assert sum(before.quit_price(player.seat)) >= player.fee - hand.net(player.seat)
