import asyncio
import sqlite3
from contextlib import closing

from tests.support.photos import picture
from tests.support.servers import Visitor, at_table, one_line_refusal, play_a_hand
from tools.harness import clusters
from tools.harness.moves import DEEP_STACKS
from tools.harness.processes import Site
from tools.harness.services import PostgreSQL


def test_a_backup_made_during_play_restores_with_its_logins_and_never_over_data(embedded, tmp_path):
    (spec,), file = embedded.backstage("open_tables", 1, DEEP_STACKS), tmp_path / "club.backup"

    async def back_up_while_playing(table):
        await play_a_hand(table)
        backing_up = asyncio.create_task(asyncio.to_thread(embedded.site.run, "backup", file))
        while not backing_up.done():
            await table.act()
        return backing_up.result()

    assert at_table(spec, [embedded.webs[0].port], back_up_while_playing).returncode == 0
    assert "exists" in one_line_refusal(embedded.site.run("backup", file))
    copy = Site(tmp_path / "copy")
    assert copy.run("restore", file).returncode == 0
    assert "data here already" in one_line_refusal(copy.run("restore", file))
    with copy.server() as server:
        at_table(spec, [server.port], play_a_hand)
    assert copy.run("audit").returncode == 0


def test_an_upgrade_backs_up_first_and_newer_data_is_refused(site):
    site.set_up().run("manage", "migrate", "clubs", "0001")
    assert "older version" in one_line_refusal(site.run("audit"))
    assert "before-upgrade" in site.run("migrate").stdout
    (kept,) = site.data_dir.glob("before-upgrade-*")
    with closing(sqlite3.connect(kept)) as database:
        assert database.execute(
            "SELECT max(name) FROM django_migrations WHERE app = 'clubs'"
        ).fetchone() == ("0001_initial",)
    with closing(sqlite3.connect(site.data_dir / "niuniu.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('tables', '9999_later', "
            "'2030-01-01')"
        )
    assert "newer version" in one_line_refusal(site.run("serve", "--port", 0))


def test_the_operator_makes_a_reset_link_that_works_once(embedded):
    url = embedded.webs[0].url
    (owner := Visitor(url)).open("/accounts/signup/")
    owner.open("/accounts/signup/", username="张三", password1="correct horse")
    assert "Ask whoever runs it" in Visitor(url).open("/accounts/password/reset/")
    path = (
        "/accounts/" + embedded.site.run("reset-link", "张三").stdout.strip().split("/accounts/")[1]
    )
    (visitor := Visitor(url)).open(path)
    assert "password is changed" in visitor.open(
        visitor.path, password1="another horse", password2="another horse"
    )
    assert "has been used" in Visitor(url).open(path)


def test_a_club_moves_from_sqlite_to_postgresql_and_back(services, embedded, tmp_path):
    (spec,) = embedded.backstage("open_tables", 1, {})
    at_table(spec, [embedded.webs[0].port], play_a_hand)
    photo = "f" * 32, picture()
    with closing(sqlite3.connect(embedded.site.data_dir / "niuniu.sqlite3")) as file, file:
        file.execute("INSERT INTO accounts_photo (user_id, key, jpeg) VALUES (1, ?, ?)", photo)
    embedded.site.run("backup", tmp_path / "out")
    with PostgreSQL(tmp_path) as database:
        moved = Site(tmp_path / "moved", DATABASE_URL=database.url)
        assert moved.run("restore", tmp_path / "out").returncode == 0
        assert moved.run("export").stdout == embedded.site.run("export").stdout != ""
        with moved.server() as server:
            at_table(spec, [server.port], play_a_hand)
            assert moved.run("backup", tmp_path / "back").returncode == 0
    home = Site(tmp_path / "home")
    home.run("restore", tmp_path / "back")
    done = home.run("audit")
    assert done.returncode == 0
    assert "Hands: 2" in done.stdout
    with closing(sqlite3.connect(home.data_dir / "niuniu.sqlite3")) as file:
        assert file.execute("SELECT key, jpeg FROM accounts_photo").fetchall() == [photo]


def test_players_on_two_processes_play_on_after_idling_past_rediss_timeouts(services, tmp_path):
    async def script(table):
        await play_a_hand(table)
        await asyncio.sleep(12)  # Idling is the thing tested: redis-py gives up on a read at 5 s.
        await play_a_hand(table)

    with clusters.scale_out(tmp_path) as cluster:
        (spec,) = cluster.backstage("open_tables", 1, {})
        at_table(spec, cluster.ports, script)
        assert "Hands: 2" in cluster.site.run("audit").stdout
        assert not any(
            "Traceback" in process.log or "was lost" in process.log for process in cluster.processes
        )
