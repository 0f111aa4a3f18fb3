import asyncio
import gc
import os
import threading
from math import inf
from pathlib import Path

import pytest
from django.core.cache import cache
from django.db import connection, connections, transaction
from django.test import TransactionTestCase
from django.utils import timezone, translation
from hypothesis import HealthCheck, settings

from clubs.ledger import guards
from tables.coach import past
from tables.engine.cards import shuffle
from tables.engine.cards.card import FULL_DECK
from tables.live import database
from tests.support.accounts import mei, tablet  # noqa: F401
from tests.support.client import Client
from tests.support.coach import sitting  # noqa: F401
from tests.support.engine import cards
from tests.support.history import hands  # noqa: F401
from tests.support.jobs import sweep  # noqa: F401
from tests.support.owner import boss, commands_run, nothing_answers  # noqa: F401
from tests.support.servers import embedded, services, site  # noqa: F401
from tests.support.sockets import Socket
from tests.support.world import World, client_of
from tools.harness.processes import empty_database

settings.register_profile(
    "quick", deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

START_SERVERS = (
    "tests/e2e/",
    "tests/tools/",
    "tests/upgrade/test_stored.py",
    "tests/upgrade/test_uploaded.py",
)
CORE = (
    "tests/clubs/ledger/",
    "tests/clubs/rewards/",
    "tests/common/",
    "tests/tables/actions/",
    "tests/tables/engine/",
    "tests/tables/live/",
)
MADE_BY_MIGRATE = {"django_content_type", "auth_permission"}


@transaction.atomic
def _empty_the_tables(_case):
    """Django's own flush cannot pass the ledger's guards, and is several times slower."""
    guards.remove(connection)
    with connection.cursor() as cursor:
        for table in {*connection.introspection.django_table_names(True)} - MADE_BY_MIGRATE:
            cursor.execute(f"DELETE FROM {table}")
    connection.check_constraints()  # PostgreSQL changes no trigger while any are pending.
    guards.install(connection)


def _leave_as_if_committed(block, *error, leave=transaction.Atomic.__exit__):
    """A test's own transaction is never committed, so nothing would run that waits for a commit."""
    leave(block, *error)
    if connection.atomic_blocks and connection.atomic_blocks[-1]._from_testcase:
        hooks, connection.run_on_commit = connection.run_on_commit, []
        for _savepoints, hook, _is_robust in hooks:
            hook()


TransactionTestCase._fixture_teardown = _empty_the_tables
transaction.Atomic.__exit__ = _leave_as_if_committed


def pytest_addoption(parser):
    parser.addoption(
        "--quick",
        action="store_true",
        help="only fast tests: of the paths given, or else of the game, the chips and the table",
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        within = "" if config.getoption("file_or_dir") else CORE
        items[:] = [item for item in items if item.nodeid.startswith(within) and not is_slow(item)]
    if connection.vendor == "postgresql":
        items[:] = [item for item in items if is_about_the_database(item)]


def pytest_collection_finish():
    """Or collecting garbage takes a fourteenth of the time, mostly on what has been imported."""
    gc.freeze()
    gc.set_threshold(20_000)


def is_slow(item):
    return item.get_closest_marker("slow") or item.nodeid.startswith(START_SERVERS)


def is_about_the_database(item):
    uses_it = {"db", "transactional_db"} & {*item.fixturenames} or item.get_closest_marker(
        "django_db"
    )
    return uses_it and not item.get_closest_marker("sqlite_only")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """In CI everything is installed, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """SQLite begins from a copy, since migrating takes seconds."""
    if connection.vendor == "sqlite":
        Path(connection.settings_dict["TEST"]["NAME"]).write_bytes(empty_database())
    return connection.vendor == "sqlite"


@pytest.fixture(autouse=True)
def _fresh_surroundings():
    past.MOST_SECONDS = inf  # So that no result depends on the machine's speed.
    cache.clear()
    timezone.deactivate()
    translation.activate("en")


@pytest.fixture
def client():
    return Client()


@pytest.fixture
def world(db):
    return World()


@pytest.fixture
def live_world(transactional_db):
    """For tests with threads or sockets, which see only what is really committed."""
    return World()


@pytest.fixture
def live_room(live_world):
    return live_world.room(live_world.ann, live_world.bob)


@pytest.fixture
def rig(monkeypatch):
    """rig("AS …", "KD …") makes every deal give these hands, in dealing order."""

    def stack_the_deck(*held):
        dealt = [card for round_ in zip(*map(cards, held), strict=True) for card in round_]
        deck = (*dealt, *(card for card in FULL_DECK if card not in dealt))
        monkeypatch.setattr(shuffle, "shuffled", lambda *_: deck)
        monkeypatch.setattr(shuffle, "reshuffled", lambda undealt, *_: undealt)

    return stack_the_deck


@pytest.fixture
def sockets(transactional_db):
    """sockets(room, who) opens one, on an event loop of this test's own."""
    loop, opened = asyncio.new_event_loop(), []
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()

    def open_socket(room, who, **options):
        opened.append(Socket(loop, room, client_of(who), **options))
        return opened[-1]

    async def wind_down():
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await database.call_when_free(int)  # Whatever was queued is done.
        await database.call(connections.close_all)

    open_socket.run = lambda work: asyncio.run_coroutine_threadsafe(work(), loop).result(10)
    yield open_socket
    open_socket.run(wind_down)
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()
