"""What people stored with a release opens, whole, with today's code."""

import json
import re
import subprocess
import sys
from contextlib import ExitStack

import pytest

from bench.processes import Site
from bench.services import PostgreSQL, postgresql_programs
from tests.processes.helpers import Visitor, at_table, play_a_hand

from .conftest import HERE


@pytest.fixture(
    params=["data folder", "backup", "PostgreSQL's own data", "backup into PostgreSQL"],
)
def upgraded(request, release, tmp_path):
    with ExitStack() as stack:
        settings = {}
        if "PostgreSQL" in request.param:
            request.getfixturevalue("services")
            settings["DATABASE_URL"] = stack.enter_context(PostgreSQL(tmp_path)).url
        site = Site(tmp_path, **settings)
        if request.param.startswith("backup"):
            done = site.run("restore", release.copy("club.backup", tmp_path))
        else:
            release.copy("secret-key", site.data_dir)
            if settings:
                psql = [postgresql_programs() / "psql", "-v", "ON_ERROR_STOP=1", *settings.values()]
                dump = release.content("postgresql.sql")
                subprocess.run(psql, input=dump, check=True, capture_output=True)
            else:
                release.copy("niuniu.sqlite3", site.data_dir)
            done = site.run("migrate")
        assert done.returncode == 0, done.stderr
        yield site


def holds(new, old):
    """Fields may be added to an export, at any depth, and nothing else may change."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def hands_in(text):
    return [json.loads(line) for line in text.splitlines()]


def without_numbers(text):
    """The second of two namesakes now has a number."""
    return re.sub(r"(?<=小明) #2", "", text)


def test_everyone_sees_what_they_saw_and_the_running_hand_goes_on(release, upgraded):
    people, before = release.json("people.json"), release.json("seen.json")
    done = upgraded.run(HERE / "look.py", release.folder / "people.json", program=[sys.executable])
    assert done.returncode == 0, done.stderr
    now = json.loads(without_numbers(done.stdout))
    assert holds(hands_in(now["hands.jsonl"]), hands_in(before.pop("hands.jsonl")))
    # The hands' CSV has gained a last column, the hand's number.
    now["hands.csv"] = re.sub(r",\d+(?=\r?$)", "", now["hands.csv"], flags=re.MULTILINE)
    for name in "hands.csv", "ledger.csv":
        assert now[name].splitlines()[1:] == before.pop(name).splitlines()[1:]
    for page, facts in before.items():
        if page.endswith("statistics/"):  # The release counted the void hand among the last hands.
            facts[facts.index("11")] = "10"
        shown = iter(now[page])
        assert [fact for fact in facts if fact not in shown] == [], page
    exported = hands_in(release.content("export.jsonl").decode())
    assert holds(hands_in(upgraded.run("export").stdout), exported)

    async def finish(table):
        assert table.updates[0]["table"]["phase"] == "bet"
        await play_a_hand(table)
        return table.updates[0]["receipt"]["status"]

    players = [{"session": people["sessions"][who]} for who in ("guest", "namesake", "account")]
    spec = {"room": 1, "token": people["running"]["token"], "players": players}
    with upgraded.server() as server:
        assert at_table(spec, [server.port], finish) == "completed"
        visitor = Visitor(server.url)
        assert "小明" in visitor.open(people["shared_hand"])
        assert "老王的俱乐部" in visitor.open(people["invite"])
        visitor.open("/accounts/login/", login="ann", password=people["password"])
        visitor.open("/join/", code=people["running"]["code"].lower())
        assert visitor.path == f"/r/{spec['token']}/"
    done = upgraded.run("audit")
    assert (done.returncode, f"Hands: {len(exported) + 1}." in done.stdout) == (0, True)


def test_its_export_verifies_and_its_rules_file_gives_the_same_odds(release, tmp_path):
    site, export = Site(tmp_path), release.copy("export.jsonl", tmp_path)
    assert "Hands checked: 11." in site.run("verify", export).stdout
    odds = site.run("odds", "--json", "--rules", release.folder / "rules.json").stdout
    assert json.loads(odds) == release.json("odds.json")
