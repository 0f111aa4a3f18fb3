"""Under any order of commands, repeats and timeouts, chips are conserved and every hand ends."""

from hypothesis import settings
from hypothesis.stateful import invariant

from tables.engine import codec
from tables.engine.table import commands as c
from tables.engine.table.state import Table
from tests.support.any_order import PEOPLE, WALLET, AnyOrder


class Conserved(AnyOrder):
    @invariant()
    def chips_are_conserved(self):
        table, stacks = self.table, [seat.stack for seat in self.table.seats]
        if table.rules.is_scored:
            scores = [table.score_of(seat.person.member) for seat in table.seats]
            assert table.sitting_is_over or stacks == scores
            stacks = []
        assert sum(self.wallets.values()) + sum(stacks) + self.pool == PEOPLE * WALLET
        assert min(stacks, default=0) >= 0

    @invariant()
    def the_table_survives_storage(self):
        assert codec.loads(Table, codec.dumps(self.table)) == self.table

    def teardown(self):
        if not hasattr(self, "table"):
            return
        self.send(c.Close())
        for _ in range(30):
            if self.table.running:
                self.let_time_pass(30)
        assert self.ended == list(range(1, self.table.next_number))
        assert self.table.seats == ()
        self.chips_are_conserved()


TestAnyOrder = Conserved.TestCase
TestAnyOrder.settings = settings(max_examples=80, stateful_step_count=40)
