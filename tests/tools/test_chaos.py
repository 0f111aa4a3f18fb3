import sqlite3
from contextlib import closing

from tools.chaos import run, storm


def test_the_fault_run_fails_when_an_invariant_is_broken(embedded):
    def mint_a_chip_and_lose_the_moves(cluster):
        with (
            closing(sqlite3.connect(cluster.site.data_dir / "niuniu.sqlite3")) as database,
            database,
        ):
            database.execute("UPDATE clubs_account SET balance = balance + 1 WHERE id = 'wallet:1'")
            database.execute(
                "UPDATE tables_hand SET record = replace(record, ?, ?)",
                ['"by_clock":false', '"by_clock":true'],
            )

    run.run(
        embedded,
        outcome := run.Outcome(),
        seed=1,
        kills=1,
        others=0,
        tables=2,
        long_outages=0,
        sabotage=mint_a_chip_and_lose_the_moves,
    )
    for expected in "made or lost", "but not recorded", "a clock played", "the audit failed":
        assert any(expected in violation for violation in outcome.violations), expected


def test_the_fault_run_fails_when_nobody_can_connect(embedded, monkeypatch):
    monkeypatch.setattr(storm, "CONNECT_SECONDS", 0.5)
    embedded.webs[0].kill()
    run.run(embedded, outcome := run.Outcome(), seed=1, kills=1, others=0, tables=1)
    for expected in "could connect", "no hand was played", "no action of member":
        assert any(expected in violation for violation in outcome.violations), expected
