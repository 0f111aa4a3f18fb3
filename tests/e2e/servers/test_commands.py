import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tables.engine.rules.house import PRESETS, BankerMode
from tests.support.servers import one_line_refusal


def test_judge_names_and_compares_hands_with_no_data_folder_and_no_django(site):
    done = site.run(
        "judge",
        "--rules",
        "classic",
        "--json",
        "红桃10，jh、QH ♠3 4♠️",
        "9s 9h 9c 9d as",
        program=[sys.executable, "-X", "importtime", "-m", "niuniu"],
    )
    verdict = json.loads(done.stdout)
    assert [(hand["class"], hand["multiplier"]) for hand in verdict["hands"]] == [
        ("bull_7", 2),
        ("bomb", 6),
    ]
    assert verdict["best"] == 1
    assert not site.data_dir.exists()
    assert "django" not in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_judge_reads_a_deal_a_line_from_standard_input(site, encoding):
    lines = "KD QD JD TD 3D | KS QS JS TS 3S\r\n\r\n大王 KS QS JS JH\r\n".encode(encoding)
    done = subprocess.run(
        [*site.program, "judge", "--json"], input=lines, env=site.environment, capture_output=True
    )
    assert [json.loads(line)["best"] for line in done.stdout.splitlines()] == [1, 0]


def test_odds_reads_a_rules_file(site):
    (site.folder / "rules.json").write_bytes(
        b'\xef\xbb\xbf{\r\n"preset": "four", "wild_jokers": true\r\n}'
    )
    assert (
        json.loads(site.run("odds", "--rules", "rules.json", "--json").stdout)["bull_bull"]
        == 588_092
    )


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["judge", "AS KS QS JS"], "has 4"),
        (["judge", "--rules", "home", "AS KS QS JS RJ"], "RJ is a joker"),
        (["odds", "--rules", "five"], "five is neither"),
        (["odds", "--rules", "typo.json"], "feee"),
        (["simulate", "--players", "5"], "at most 4"),
        (["simulate", "--hands", "-1"], "--hands"),
        (["verify", "nowhere.jsonl"], "nowhere.jsonl"),
        (["advise", "KS", "QS"], "3, 4 or 5 cards, not 2"),
        (["advise", "--rules", "bid", "KS ks 2d RJ"], "KS appears twice"),
        (["audit"], "no data"),
        (["restore", "typo.json"], "not a backup"),
        (["worker"], "REDIS_URL"),
        (["dance"], "dance"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(site, arguments, named):
    (site.folder / "typo.json").write_text('{"feee": 1}')
    assert named in one_line_refusal(site.run(*arguments))


def test_advise_gives_the_edge_the_chance_and_the_outs(site):
    advice = json.loads(
        site.run("advise", "--rules", "bid", "--json", "♠k，qs", "JH", "10d").stdout
    )
    assert list(advice) == ["edge", "win", "outs"]
    assert (advice["edge"], advice["win"], advice["outs"]["bull_bull"]) == (1.3817, 0.7507, 12)
    assert "are estimates" in site.run("advise", "--rules", "home", "KS", "QS", "JH").stdout
    assert not site.data_dir.exists()


def test_verify_asks_for_the_other_export_when_given_the_csv(site):
    (site.folder / "hands.csv").write_text('"Hand","Time","Room","Result"\n', "utf-8-sig")
    assert "Download JSON Lines" in one_line_refusal(site.run("verify", "hands.csv"))


def test_simulate_plays_every_preset_and_banker_mode_and_it_all_checks_out(site):
    runs = list(PRESETS)
    for mode in set(BankerMode) - {rules.banker for rules in PRESETS.values()}:
        (site.folder / mode).write_text(
            json.dumps({"preset": "classic", "banker": mode, "spots": 1, "hands": 5})
        )
        runs.append(mode)
    for rules in runs:
        assert site.run("simulate", "--rules", rules, "--players", 4, "--hands", 12).returncode == 0
    assert "The audit is clean" in site.run("audit").stdout

    lines, file = site.run("export").stdout.splitlines(), site.folder / "hands.jsonl"
    assert len(lines) == 108
    assert {json.loads(line)["rules"]["banker"] for line in lines} == set(BankerMode)
    file.write_text("\r\n".join(lines), encoding="utf-8-sig")
    report = site.run("verify", file).stdout
    assert "Hands checked: 108" in report
    assert "players.stack_before" in report.partition("Taken as given")[2]
    file.write_text("\n".join(lines)[:-40])
    assert "Line 108" in one_line_refusal(site.run("verify", file))
    for again in lines[2], lines[2].replace('"id":3', '"id":999'):
        file.write_text("\n".join([*lines, again]))
        done = site.run("verify", file)
        assert (done.returncode, "repeats the hand on line 3" in done.stderr) == (1, True)
    lines[2] = lines[2].replace('"fee":1,"penalty"', '"fee":0,"penalty"', 1)
    file.write_text("\n".join(lines))
    done = site.run("verify", file)
    assert done.returncode == 1
    assert "Hand 3 is wrong at players[0].fee" in done.stderr

    with closing(sqlite3.connect(site.data_dir / "niuniu.sqlite3")) as database, database:
        database.execute("UPDATE clubs_account SET balance = balance + 1 WHERE id = 'wallet:1'")
    done = site.run("audit")
    assert done.returncode == 1
    assert "wallet:1" in done.stdout
