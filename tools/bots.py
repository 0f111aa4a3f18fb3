"""`python -m tools.bots`: one strong bot at a table of ordinary ones, in the engine alone.

An ordinary bot in its seat would average exactly 0, so whatever it wins is its lead.
"""

import argparse
import random
import statistics
from dataclasses import replace

from tables.engine import flow
from tables.engine.rules.house import PRESETS, Rules
from tables.engine.table import pro_bots
from tables.engine.table.commands import Ready, Sit, Tick
from tables.engine.table.state import Person, Table

GAMES = (("bid", 2, 4), ("bid", 6, 4), ("bid", 6, 3), ("party", 10, 4))
"""A preset, how many play, and how many cards they see."""
DEEP_STACK = 100_000


def _no_people(member: int) -> int:
    raise AssertionError("Only a person's winnings are limited.")


def strong_bots_net(rules: Rules, seed: str) -> int:
    """One hand, through the same engine as a real table's."""
    table, now = Table(replace(rules, most_buy_in=DEEP_STACK), seed), 0.0
    for seat in range(rules.players):
        bot = Person(seat, "", "", is_bot=True, is_strong=seat == 0)
        table, _ = flow.apply(table, Sit(bot, DEEP_STACK), now, str, _no_people)
    for seat in range(rules.players):
        table, _ = flow.apply(table, Ready(seat, 1), now, lambda: seed, _no_people)
    while table.running:
        now += 1
        weighed = pro_bots.weigh(pro_bots.to_weigh(table).values(), rules)
        command = pro_bots.next_move(table, weighed) or Tick()
        table, _ = flow.apply(table, command, now, str, _no_people)
    assert table.hand
    return table.hand.net(0)


def lead(rules: Rules, hands: int) -> tuple[float, float]:
    """Its mean net for a hand, in smallest bets, and the margin of a 95% confidence interval."""
    dice, unit = random.Random(0), rules.bet_steps[0]
    nets = [strong_bots_net(rules, dice.randbytes(32).hex()) / unit for _ in range(hands)]
    return statistics.fmean(nets), 1.96 * statistics.stdev(nets) / hands**0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=10_000)
    hands = parser.parse_args().hands
    for preset, players, seen in GAMES:
        mean, margin = lead(replace(PRESETS[preset], players=players, cards_seen=seen), hands)
        game = f"{preset}, {players} players, {seen} cards seen"
        print(f"{game}: {mean:+.2f} ± {margin:.2f} smallest bets a hand", flush=True)


if __name__ == "__main__":
    main()
