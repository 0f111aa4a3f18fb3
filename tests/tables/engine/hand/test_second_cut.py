import json
from dataclasses import replace

import pytest

from tables.engine import codec, export, views
from tables.engine.cards import shuffle
from tables.engine.errors import Illegal
from tables.engine.hand.moves import Bet, Bid, Cut, Quit, SecondCut
from tables.engine.hand.state import Phase
from tables.engine.rules import rules_file
from tables.engine.rules.house import BID, PARTY, PRESETS, BankerMode
from tables.engine.table.commands import Play, Ready, Tick
from tables.engine.table.state import Table
from tables.engine.verify import Wrong, verify
from tests.support.engine import SEED, by_default, obey, seated_table, take

FIRST, SECOND = ["11" * 32, "22" * 32], ["33" * 32, "44" * 32]


def cut_once(rules=PARTY, second=SECOND):
    table = obey(seated_table(rules, 2), *(Ready(n, 1, shuffle.digest(FIRST[n])) for n in (0, 1)))
    promised = [secret and shuffle.digest(secret) for secret in second]
    return obey(table, *(Play(n, 1, Cut(FIRST[n], second_commitment=promised[n])) for n in (0, 1)))


def with_bets_locked(rules=PARTY, second=SECOND):
    bids = Play(0, 1, Bid(1)), Play(1, 1, Bid(0))
    return obey(cut_once(rules, second), *bids, Play(1, 1, Bet(rules.bet_steps[:1])))


def cut_again(table, second=SECOND):
    return obey(table, *(Play(n, 1, SecondCut(second[n])) for n in (0, 1)))


def held(table):
    return [" ".join(player.spots[0].cards) for player in table.hand.players]


def record_of(hand):
    return json.loads(json.dumps({"id": 1, **export.exported(hand)}))


def test_the_unseen_cards_do_not_exist_until_the_second_secrets_are_in():
    table = with_bets_locked()
    assert (table.phase, held(table)) == (Phase.SECOND_CUT, ["6D QC 4D 4H", "8D 2H TS JC"])
    assert [seat.spots[0].backs for seat in views.public(table).seats] == [5, 5]
    fifths = set()
    for n in range(200):
        second = [f"{n:064x}", SECOND[1]]
        ours, theirs = held(cut_again(with_bets_locked(second=second), second))
        assert (ours[:11], theirs[:11]) == tuple(held(table))
        fifths.add(ours[12:])
    assert len(fifths) > 40
    assert not fifths & set(" ".join(held(table)).split())


def test_the_published_vectors_are_reproduced():
    assert held(cut_again(with_bets_locked())) == ["6D QC 4D 4H 5C", "8D 2H TS JC 9H"]
    undealt = shuffle.shuffled(52, SEED, FIRST)[8:]
    assert " ".join(shuffle.reshuffled(undealt, SEED, SECOND)[:6]) == "5C 9H 3D QD 9D TD"
    assert " ".join(shuffle.reshuffled(undealt, SEED, [])[:6]) == "TH 7D 3H QH 9C 2D"


def test_only_party_has_it_and_without_it_the_deal_is_the_first_shuffles():
    assert [name for name, rules in PRESETS.items() if rules.second_cut] == ["party"]
    table = with_bets_locked(BID)
    assert (table.phase, held(table)) == (Phase.ARRANGE, ["6D QC 4D 4H AH", "8D 2H TS JC 7C"])
    assert list(record_of(by_default(table.hand))["shuffle"]) == ["seal", "seed", "cuts"]


def test_a_client_that_knows_only_the_first_cut_is_not_waited_for():
    assert with_bets_locked(second=[None, None]).phase is Phase.ARRANGE
    assert with_bets_locked(second=[None, SECOND[1]]).hand.waiting_for() == [1]


def test_a_second_secret_is_refused_early_or_wrong_and_left_out_late():
    with pytest.raises(Illegal, match="not the time"):
        cut_again(cut_once())
    table = with_bets_locked()
    with pytest.raises(Illegal, match="does not match"):
        cut_again(table, FIRST)
    table = obey(obey(table, Play(0, 1, SecondCut(SECOND[0]))), Tick(), now=2)
    assert table.phase is Phase.ARRANGE
    table = obey(table, Tick(), now=100)
    assert table.missing_secrets == 1
    verify(record_of(table.hand))


def test_with_no_banker_one_cut_follows_the_other():
    table = cut_once(replace(PARTY, banker=BankerMode.NONE, push=None, cards_seen=3))
    assert held(table) == ["6D QC 4D", "8D 2H TS"]
    verify(record_of(by_default(cut_again(table).hand)))


@pytest.mark.parametrize("has_steps", [True, False])
@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"secret": FIRST[0]}, r"second_cuts\[0\].secret"),
        ({"secret": None}, r"hands\[0\].cards"),
        ({"secret": FIRST[0], "commitment": shuffle.digest(FIRST[0])}, r"hands\[0\].cards"),
    ],
)
def test_verify_checks_it(change, named, has_steps):
    record = record_of(by_default(cut_again(with_bets_locked()).hand))
    if not has_steps:
        del record["steps"]
    verify(record)
    record["shuffle"]["second_cuts"][0] |= change
    with pytest.raises(Wrong, match=named):
        verify(record)


def test_a_hand_quit_between_the_cuts_has_only_its_seen_cards_and_verifies():
    record = record_of(take(cut_once().hand, (0, Quit(10**6))))
    assert [len(spot["cards"]) for spot in record["hands"]] == [4, 4]
    verify(record)


@pytest.mark.parametrize("seen", [0, 5])
def test_it_needs_cards_both_seen_and_unseen(seen):
    with pytest.raises(Illegal, match="needs 3 or 4 cards"):
        rules_file.from_dict({"preset": "party", "cards_seen": seen})


def test_rules_that_were_stored_without_it_stay_without_it():
    stored = json.loads(codec.dumps(Table(PARTY, "")))
    del stored["rules"]["second_cut"]
    assert codec.loads(Table, json.dumps(stored)).rules == replace(PARTY, second_cut=False)
