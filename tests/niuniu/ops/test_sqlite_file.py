"""Nobody can commit while the log is being moved, and erased text leaves no copy."""

import random
import sqlite3
from contextlib import closing

import pytest
from django.conf import settings

from niuniu.ops import sqlite_file

SCHEMA = """
CREATE TABLE accounts_user (id INTEGER PRIMARY KEY, kind, nickname, more);
CREATE INDEX by_name ON accounts_user (nickname);
CREATE TABLE clubs_club (is_deleted);
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "club.sqlite3"


@pytest.fixture
def database(file):
    """With the server's own settings."""
    with closing(sqlite3.connect(file, isolation_level=None, timeout=0)) as link:
        link.executescript(f"{settings.SQLITE_PRAGMAS}; PRAGMA synchronous=OFF; {SCHEMA}")
        yield link


def test_only_our_checkpoint_moves_the_log_and_nobody_can_commit_meanwhile(
    file, database, monkeypatch
):
    for _ in range(12):
        database.execute("INSERT INTO clubs_club VALUES (zeroblob(500000))")
    assert file.stat().st_size < 100_000
    connect, met = sqlite3.connect, []

    def try_to_commit(statement):
        if "wal_checkpoint" in statement:
            try:
                database.execute("INSERT INTO clubs_club VALUES (0)")
            except sqlite3.OperationalError as error:
                met.append(str(error))

    def watched(*arguments, **options):
        (link := connect(*arguments, **options)).set_trace_callback(try_to_commit)
        return link

    monkeypatch.setattr(sqlite3, "connect", watched)
    assert sqlite_file.checkpoint(file)
    assert met == ["database is locked"]
    assert file.stat().st_size > 6_000_000
    assert file.with_name(f"{file.name}-wal").stat().st_size < 10_000


def test_a_checkpoint_says_when_a_reader_kept_the_log_from_being_emptied(file, database):
    with closing(sqlite3.connect(file)) as reader:
        reader.executescript("BEGIN; SELECT * FROM clubs_club")
        database.execute("INSERT INTO clubs_club VALUES (zeroblob(50000))")
        assert not sqlite_file.checkpoint(file)
    assert sqlite_file.checkpoint(file)


def test_scrubbing_leaves_no_copy_of_an_erased_name(file, database):
    database.execute("PRAGMA secure_delete=OFF")  # As an older version may have had it.
    dice = random.Random(1)
    names = [f"Name{dice.getrandbits(48):012x}" for _ in range(300)]
    database.executemany("INSERT INTO accounts_user VALUES (NULL, '', ?, '')", zip(names))
    database.execute("UPDATE accounts_user SET kind = 'deleted', nickname = '' WHERE id > 1")
    sqlite_file.checkpoint(file)
    assert file.read_bytes().count(b"Name") > 2
    sqlite_file.scrub(file)
    sqlite_file.checkpoint(file)
    assert [name for name in names if name.encode() in file.read_bytes()] == names[:1]
