"""Backups, the doctor, uploads, slow readers, and what Redis is trusted with."""

import http.client
import os
import socket
import sqlite3
from contextlib import ExitStack, closing

import psycopg
import pytest

from niuniu.ops import backups
from tests.support.servers import at_table, one_line_refusal, play_a_hand
from tools.harness.clusters import Cluster
from tools.harness.processes import Site, wait_until
from tools.harness.services import PostgreSQL

MEGABYTE = 2**20


def test_the_doctor_the_daily_backup_and_a_damaged_one(embedded, tmp_path):
    site, server, folder = embedded.site, embedded.webs[0], tmp_path / "backups"
    site.environment |= {"NIUNIU_BACKUPS": "2", "NIUNIU_BACKUP_DIR": str(folder)}
    folder.mkdir()
    embedded.backstage("open_tables", 1, {})
    site.run("backup", tmp_path / "earlier")
    for name in "daily-2020-01-01.backup", "daily-2020-01-02.backup", "mine.backup":
        (folder / name).write_bytes((tmp_path / "earlier").read_bytes())
        os.utime(folder / name, (0, 0))
    due = "from niuniu.ops import daily_backup; assert daily_backup.back_up_if_due()"
    assert site.run("manage", "shell", "-c", due).returncode == 0
    kept, today, mine = sorted(folder.iterdir())
    assert (kept.name, mine.name) == ("daily-2020-01-02.backup", "mine.backup")

    well = site.run("doctor", "--port", server.port)
    assert (well.returncode, well.stdout.count("✓")) == (0, 8), well.stdout + well.stderr

    whole = today.read_bytes()
    flipped = [
        whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]
        for at in (16, 31, 70, *range(100, len(whole), len(whole) // 20), len(whole) - 40)
    ]
    for damaged in b"", whole + b"x", whole[:-32], whole[:-62], *flipped, whole[:-30]:
        today.write_bytes(damaged)
        assert not backups.is_sound(today)
    copy = Site(tmp_path / "copy")
    assert "damaged" in one_line_refusal(copy.run("restore", today))
    assert not copy.data_dir.exists()

    server.kill()
    site.data_dir.chmod(0o755)
    site.environment["EMAIL_URL"] = f"smtp://127.0.0.1:{server.port}"
    ill = site.run("doctor", "--port", server.port)
    failed = [line.split()[1] for line in ill.stdout.splitlines() if line.startswith("✗")]
    assert failed == ["address:", "socket:", "jobs:", "disk:", "mail:", "backup:"]
    assert ill.returncode == 1
    assert (site.data_dir / "niuniu.sqlite3").stat().st_mode & 0o077 == 0


def test_a_backup_from_before_checksums_is_refused_if_it_is_cut_short(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "old")) as old:
        old.execute("CREATE TABLE clubs_transfer (id)")
    assert backups.is_sound(file)
    file.write_bytes(file.read_bytes()[:-30])
    assert not backups.is_sound(file)


def test_a_large_body_is_refused_before_it_is_read_and_is_not_kept(embedded):
    server = embedded.webs[0]

    def post(**headers):
        link = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
        link.putrequest("POST", "/join/")
        for name, value in headers.items():
            link.putheader(name.replace("_", "-"), value)
        link.endheaders()
        return closing(link)

    for kind in "multipart/form-data; boundary=x", "video/mp4":
        with post(Content_Type=kind, Content_Length=100 * MEGABYTE) as link:
            answer = link.getresponse()
            assert (answer.status, "256 KB" in answer.read().decode()) == (413, True)
            assert "default-src" in answer.getheader("Content-Security-Policy")
    before = embedded.memory_mb()
    with post(Transfer_Encoding="chunked") as link:
        for _ in range(100):
            link.send(b"100000\r\n" + bytes(MEGABYTE) + b"\r\n")
        assert link.getresponse().status == 413
    assert embedded.memory_mb() < before + 20
    with post(Content_Length=256 * 1024) as link:
        link.send(bytes(256 * 1024))
        assert link.getresponse().status == 403  # It has reached the CSRF check.


def test_a_download_comes_whole_from_the_pool_or_is_seen_to_be_cut_off(embedded):
    (spec,), server = embedded.backstage("open_tables", 1, {}), embedded.webs[0]
    with closing(sqlite3.connect(embedded.site.data_dir / "niuniu.sqlite3")) as books, books:
        books.execute("UPDATE clubs_member SET role = 'admin' WHERE role = 'member'")
        books.execute(
            "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < 3000)"
            "INSERT INTO clubs_transfer "
            "(source_id, target_id, amount, reason, key, note, club_id, created_at) "
            "SELECT source_id, target_id, 1, reason, n, printf('%.4000c', 'x'), club_id, "
            "created_at FROM (SELECT * FROM clubs_transfer LIMIT 1), numbers"
        )
        ((rows,),) = books.execute("SELECT count(*) FROM clubs_transfer")

    def ledger():
        link = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        cookie = f"sessionid={spec['players'][0]['session']}"
        link.request("GET", f"/clubs/{spec['club']}/ledger.csv", headers={"Cookie": cookie})
        return closing(link)

    with ledger() as unread, ledger() as read:
        waiting = unread.getresponse()
        assert read.getresponse().read().count(b"\n") == 1 + rows
        next(p for p in server.usage.children() if "spawn_main" in str(p.cmdline())).kill()
        with pytest.raises((http.client.IncompleteRead, ConnectionResetError)):
            waiting.read()


def test_downloads_that_nobody_reads_hold_no_connection(services, tmp_path):
    with ExitStack() as running:
        database = running.enter_context(PostgreSQL(tmp_path))
        site = Site(tmp_path, DATABASE_URL=database.url)
        server = running.enter_context(site.server())
        (spec,) = Cluster(site, [server], [server]).backstage("open_tables", 1, {})
        with psycopg.connect(database.url) as books:  # More than the system's buffers can take.
            books.execute("UPDATE clubs_member SET role = 'admin' WHERE role = 'member'")
            books.execute(
                "INSERT INTO clubs_transfer "
                "(source_id, target_id, amount, reason, key, note, club_id, created_at) "
                "SELECT source_id, target_id, 1, reason, n::text, repeat('🐮', 200), club_id, "
                "now() FROM (SELECT * FROM clubs_transfer LIMIT 1) AS t, generate_series(1, 900) n"
            )
        for _ in range(17):
            reader = running.enter_context(socket.socket())
            reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            reader.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
            reader.connect(("127.0.0.1", server.port))
            reader.sendall(
                f"GET /clubs/{spec['club']}/ledger.csv HTTP/1.1\r\nHost: localhost\r\n"
                f"Cookie: sessionid={spec['players'][0]['session']}\r\n\r\n".encode()
            )
            assert reader.recv(12) == b"HTTP/1.1 200"
        at_table(spec, [server.port], play_a_hand)
        wait_until(server.is_healthy, "health", seconds=10)


def test_each_site_has_its_own_names_in_redis_and_checks_its_certificate(tmp_path):
    show = (
        "from niuniu.celery import app, settings; link = app.connection_for_write(); "
        "print(link.ssl['ssl_cert_reqs'].name, link.transport_options['global_keyprefix'], "
        "settings.CACHES['default']['KEY_PREFIX'], "
        "settings.CHANNEL_LAYERS['default']['CONFIG']['prefix'])"
    )
    sites = [Site(tmp_path / name, REDIS_URL="rediss://127.0.0.1:1/0") for name in "ab"]
    (checks, *one), (_, *other) = (
        site.run("manage", "shell", "--no-imports", "-c", show).stdout.split() for site in sites
    )
    assert (checks, len(set(one)), set(one) & set(other)) == ("CERT_REQUIRED", 1, set())
    assert "DATABASE_URL" in one_line_refusal(sites[0].run("worker"))
