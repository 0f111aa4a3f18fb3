"""A table that is sent any commands in any order, for properties to be checked on."""

import random
from dataclasses import replace

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from tables.engine import flow, views
from tables.engine.cards import shuffle
from tables.engine.errors import Illegal
from tables.engine.hand.moves import Bet, Bid, Call, Cut, Luck, Show
from tables.engine.table import bots
from tables.engine.table import commands as c
from tables.engine.table.events import HandEnded, SatDown, StackReturned, StoodUp, ToppedUp
from tables.engine.table.state import Person, Table
from tests.support.engine import SEED, house_rules, no_limit

WALLET = 50_000
SECRET = "ab" * 32
PEOPLE = 11
members = st.integers(0, PEOPLE - 1)
moves = st.one_of(
    st.builds(Call, st.booleans()),
    st.builds(Bid, st.integers(-1, 5)),
    st.builds(Bet, st.lists(st.integers(-5, 200), max_size=4).map(tuple)),
    st.builds(Cut, st.sampled_from([SECRET, "00"])),
    st.builds(Show, st.just(()), st.integers(-1, 3)),
)


class AnyOrder(RuleBasedStateMachine):
    @initialize(rules=house_rules())
    def open(self, rules):
        self.table, self.now, self.sent, self.ended = Table(rules, SEED), 0.0, [], []
        self.wallets, self.pool, self.dice = (
            dict.fromkeys(range(PEOPLE), WALLET),
            0,
            random.Random(0),
        )
        for member in range(rules.players):
            self.sit(member)

    def send(self, command):
        self.sent.append(command)
        try:
            self.table, events = flow.apply(
                self.table, command, self.now, lambda: self.dice.randbytes(32).hex(), no_limit
            )
        except Illegal:
            return
        for event in events:
            match event:
                case HandEnded(hand) if hand.rules.is_scored:
                    self.ended.append(hand.number)
                    assert sum(map(hand.net, hand.seats)) == 0
                case StackReturned(seat):
                    self.wallets[seat.person.member] += seat.stack
                case _ if self.table.rules.is_scored:
                    assert not isinstance(event, ToppedUp)
                case SatDown(seat):
                    self.wallets[seat.person.member] -= seat.stack
                case ToppedUp(seat, amount):
                    self.wallets[seat.person.member] -= amount
                case StoodUp(seat):
                    self.wallets[seat.person.member] += seat.stack
                case HandEnded(hand, _, seats):
                    self.ended.append(hand.number)
                    self.pool += sum(player.fee + player.penalty for player in hand.players)
                    for seat in (seat for seat in seats if seat.number == hand.quitter):
                        quitter = hand.player(seat.number)
                        self.wallets[quitter.member] -= max(
                            quitter.fee + quitter.penalty - seat.stack, 0
                        )

    @rule(member=members)
    def sit(self, member):
        self.send(
            c.Sit(
                Person(member, "", "", is_bot=member == 2),
                self.table.rules.least_buy_in * (1 + member),
            )
        )

    @rule(rounds=st.integers(1, 8))
    def play_sensibly(self, rounds):
        for member in list(range(PEOPLE)) * rounds:
            self.send(c.PlayAgain(member, self.table.sitting))
            for command in bots.decide(
                views.public(self.table), views.own(self.table, member), member
            ):
                self.send(command)

    @rule(member=members, move=moves, behind=st.integers(0, 1))
    def play_anything(self, member, move, behind):
        self.send(c.Play(member, self.table.hand_number - behind, move))

    @rule(member=members, data=st.data())
    def do_something_else(self, member, data):
        number, rules = self.table.hand_number, self.table.rules
        self.send(
            data.draw(
                st.sampled_from(
                    [
                        c.Ready(member, number, shuffle.digest(SECRET)),
                        c.TopUp(member, rules.least_buy_in, 0),
                        c.Leave(member),
                        c.Dismiss(member),
                        c.ForceQuit(member, number, 10**9, self.wallets[member]),
                        c.UseLuck(member, number, Luck.FREE),
                        c.Pause(member % 2 == 0),
                        c.FreshClock(),
                        c.Autoplay(member, member % 3 > 0),
                        c.Start(),
                        c.FillSlip(member, number, rules.bet_steps[:1] * 2),
                        c.ProposeEnd(member),
                        c.Vote(member, member % 2 == 0),
                        c.SetAway(member, member % 2 == 0, is_host=member == 0),
                        c.RollCall(),
                        c.Queue(member, member % 3 > 0),
                    ]
                )
            )
        )

    @rule(rules=house_rules())
    def change_the_rules(self, rules):
        self.send(c.ChangeRules(replace(rules, players=rules.hands_in_deck)))

    @precondition(lambda self: self.sent)
    @rule(back=st.integers(1, 20))
    def repeat(self, back):
        self.send(self.sent[-min(back, len(self.sent))])

    @rule(seconds=st.sampled_from([0, 1, 30]))
    def let_time_pass(self, seconds):
        self.now += seconds
        self.send(c.Tick())
