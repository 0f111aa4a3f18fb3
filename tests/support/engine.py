from dataclasses import replace

from hypothesis import strategies as st

from tables.engine import flow, views
from tables.engine.cards.card import FULL_DECK, Card
from tables.engine.cards.classes import ALL_CLASSES, ALL_SPECIALS, NEED_FACES
from tables.engine.cards.judging import best, strength
from tables.engine.hand import play
from tables.engine.hand.moves import Bet, Bid, Step
from tables.engine.hand.play import default_move
from tables.engine.hand.state import Entrant
from tables.engine.rules.house import (
    CLASSIC,
    FOUR,
    Arranging,
    BankerMode,
    Chips,
    Clocks,
    FiveSmallCompare,
    ThreeSix,
    Ties,
)
from tables.engine.rules.limits import problems
from tables.engine.table import commands as c
from tables.engine.table.commands import Sit
from tables.engine.table.state import Person, Table

SEED = bytes(range(32)).hex()


def cards(text):
    """Cards with their suits, or bare ranks, which are given suits that make no flush."""
    return tuple(
        Card(word + "SHCD"[i % 4] if len(word) == 1 else word)
        for i, word in enumerate(text.split())
    )


def new_hand(rules, *stacks, due=0, seed=SEED):
    return play.start(
        1,
        rules,
        seed,
        tuple(Entrant(seat, 100 + seat, stack) for seat, stack in enumerate(stacks)),
        due,
    )


def take(hand, *moves):
    for seat, move in moves:
        hand = play.take(hand, Step(seat, move))
    return hand


def by_default(hand, until=None):
    while not hand.is_over and hand.phase is not until:
        seat = hand.waiting_for()[0]
        hand = take(hand, (seat, play.default_move(hand, seat)))
    return hand


def no_limit(member):
    """On what a person may keep from bots."""
    return 10**12


def obey(table, *commands, now=0.0):
    for command in commands:
        table, _ = flow.apply(table, command, now, lambda: SEED[::-1], no_limit)
    return table


def seated_table(rules, players, stack=1000):
    """Members are numbered as their seats."""
    return obey(Table(rules, SEED), *(Sit(Person(n, f"P{n}", "0"), stack) for n in range(players)))


@st.composite
def house_rules(draw, chips=tuple(Chips)):
    deck, banker = draw(st.sampled_from([40, 52, 54])), draw(st.sampled_from(BankerMode))
    seen = draw(st.sampled_from([0, 0, 3, 4, 5]))
    spots = 1 if seen or banker is BankerMode.NONE else draw(st.integers(1, 3))
    specials = [each for each in ALL_SPECIALS if deck > 40 or each not in NEED_FACES]
    rules = replace(
        FOUR,
        players=draw(st.integers(2, deck // 5)),
        deck=deck,
        wild_jokers=deck == 54 and draw(st.booleans()),
        banker=banker,
        cards_seen=seen,
        spots=spots,
        arranging=draw(st.sampled_from(Arranging)),
        multipliers=tuple(
            draw(st.lists(st.integers(1, 12), min_size=len(ALL_CLASSES), max_size=len(ALL_CLASSES)))
        ),
        specials=tuple(draw(st.lists(st.sampled_from(specials), unique=True))),
        five_small_sum=draw(st.sampled_from([9, 10])),
        five_small_compare=draw(st.sampled_from(FiveSmallCompare)),
        bet_steps=tuple(sorted(draw(st.sets(st.integers(1, 200), min_size=1, max_size=4)))),
        fee=draw(st.integers(0, 5)),
        quit_factor=draw(st.none() | st.integers(1, 9)),
        clocks=draw(st.sampled_from([Clocks(), None])),
        hands=draw(st.sampled_from([None, 2])),
        triples=draw(st.booleans()),
        three_six=draw(st.sampled_from(ThreeSix)),
        top_bid=draw(st.integers(1, 4)),
        push=None
        if spots > 1 or banker is BankerMode.NONE
        else draw(st.none() | st.integers(2, 20)),
        bid_floor=draw(st.booleans()),
        chips=draw(st.sampled_from(chips)),
        second_cut=seen in (3, 4) and draw(st.booleans()),
        ties=Ties.HIGHEST_CARD if banker is BankerMode.NONE else draw(st.sampled_from(Ties)),
    )
    rules = replace(rules, least_buy_in=rules.least_to_play, most_buy_in=rules.least_to_play * 20)
    assert problems(rules) == []
    return rules


def five_cards(rules):
    """From the whole deck, or from a corner of it where special hands are common."""
    deck = FULL_DECK[: rules.deck]
    corners = st.sampled_from(
        [deck, deck[:16], deck[:24], deck[32:], deck[3:52:4], deck[:4] + deck[36:]]
    )
    return corners.flatmap(
        lambda part: st.lists(st.sampled_from(part), min_size=5, max_size=5, unique=True)
    ).map(tuple)


WILD = replace(FOUR, wild_jokers=True)
NONE, NINE, TEN, TWO = "5C 6C 8C KC QD", "KH QH JH 4H 5D", "KS QS JS 4S 6D", "KD JD TD 4D 8H"


def party_hand(table, bid, stake):
    """Seat 0 banks. Returns the table afterwards, and what seat 1 was offered."""
    table = all_ready(table)
    number = table.hand_number
    table = obey(table, c.Play(0, number, Bid(bid)), c.Play(1, number, Bid(0)))
    offered, shown = views.own(table, 1).steps, views.public(table).seats[1].may_push
    assert shown == (len(offered) == 3)
    return in_person(obey(table, c.Play(1, number, Bet((stake,))))), offered


SPOTS = replace(CLASSIC, banker=BankerMode.FIXED)


def until_still(table):
    for _ in range(100):
        if table.due_at is None:
            return table
        table = expire(table)
    raise AssertionError("the table never stops")


def members(table):
    return [seat.person.member for seat in table.seats]


BULL_9, BULL_9_LOW, BULL_5 = "KS QS JS 4S 5S", "QD JD TD 4D 5D", "KH QH JH 2H 3H"
NO_BULL, BULL_BULL = "5C 6C 8C KC QC", "TC TH TS 9D AD"
FIXED = replace(FOUR, banker=BankerMode.FIXED)
"""The lowest seat banks, and is dealt to first."""


def all_ready(table, *members):
    members = members or [seat.person.member for seat in table.seats]
    return obey(table, *(c.Ready(member, table.hand_number) for member in members))


def expire(table):
    return obey(table, c.Tick(), now=table.due_at)


def by_the_clocks(table):
    while table.running:
        table = expire(table)
    return table


def in_person(table):
    """Everyone makes the default move, by their own hand."""
    while hand := table.running:
        seat = hand.waiting_for()[0]
        table = obey(table, c.Play(hand.player(seat).member, hand.number, default_move(hand, seat)))
    return table


def key(hand, rules):
    return strength(hand, best(hand, rules)[0], rules)
