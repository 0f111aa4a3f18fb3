"""`python -m tests.upgrade.pin CHECKOUT FOLDER`: a release's fixtures, made by its own code."""

import gzip
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.harness.processes import Site
from tools.harness.services import PostgreSQL, postgresql_programs

HERE = Path(__file__).parent
WRITE_RULES = """
import json
from tables.engine.rules.house import PRESETS
from tables.engine.rules.rules_file import from_dict, to_dict
print(json.dumps({}, indent=2))
"""
HOUSE_RULES = {"preset": "classic", "fee": 3, "multipliers": {"bomb": 8}, "clocks": None}


def pin(checkout, out, scratch):
    def installation(name, **settings):
        site = Site(scratch / name, PYTHONPATH=str(checkout), NIUNIU_TIME_ZONE="UTC", **settings)

        def python(*arguments):
            done = site.run(*arguments, program=[sys.executable])
            assert done.returncode == 0, done.stderr
            return done.stdout

        return site, python

    def keep(name, content):
        (out / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))

    site, python = installation("sqlite")
    python("-m", "niuniu", "migrate")
    (out / "people.json").write_text(python(HERE / "fill.py"))
    python("-m", "niuniu", "backup", scratch / "backup")
    keep("club.backup", (scratch / "backup").read_bytes())
    for name in "niuniu.sqlite3", "secret-key":
        keep(name, (site.data_dir / name).read_bytes())
    keep("export.jsonl", python("-m", "niuniu", "export").encode())
    keep("seen.json", python(HERE / "look.py", out / "people.json").encode())
    for name, rules in (
        ("rules.json", f"to_dict(from_dict({HOUSE_RULES}))"),
        ("presets.json", "{name: to_dict(rules) for name, rules in PRESETS.items()}"),
    ):
        (out / name).write_text(python("-c", WRITE_RULES.format(rules)))
    odds = python("-m", "niuniu", "odds", "--json", "--rules", out / "rules.json")
    (out / "odds.json").write_text(json.dumps(json.loads(odds)) + "\n")
    with PostgreSQL(scratch) as database:
        _, python = installation("postgresql", DATABASE_URL=database.url)
        python("-m", "niuniu", "restore", scratch / "backup")
        dump = subprocess.check_output([postgresql_programs() / "pg_dump", "-O", database.url])
        keep("postgresql.sql", re.sub(rb"(?m)^\\(un)?restrict .*\n", b"", dump))


if __name__ == "__main__":
    checkout, out = (Path(each).resolve() for each in sys.argv[1:])
    out.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        pin(checkout, out, Path(folder))
