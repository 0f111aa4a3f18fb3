"""Run by CI, which names it: it installs the project twice over, and that needs a package index."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from urllib.parse import urljoin

import pytest

from tests.support.releases import Release
from tests.support.servers import Visitor, at_table, room_of_two, sit_and_play
from tools.harness.processes import ROOT, Site, status_of
from tools.harness.services import Redis

RELEASE = Release("8f8e7f5")
UV = str(Path(sys.executable).with_name("uv"))


@pytest.mark.parametrize("source", ["wheel at the lowest versions", "git at the newest"])
def test_installed_outside_the_checkout_it_upgrades_the_releases_data_and_plays(tmp_path, source):
    environment = tmp_path / "environment"
    python = shutil.which("python3.11") if source.startswith("wheel") else sys.executable
    if not python:
        pytest.skip("The oldest Python that is supported, python3.11, is not on PATH")
    subprocess.run([python, "-m", "venv", "--without-pip", environment], check=True)
    if source.startswith("wheel"):
        subprocess.run([UV, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
        # Only what is named outright counts as direct, and a wheel's own needs do not.
        project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
        install = [UV, "pip", "install", "--quiet", "--resolution", "lowest-direct"]
        wanted = [*tmp_path.glob("*.whl"), *project["dependencies"]]
        subprocess.run([*install, "--python", environment, *wanted], check=True)
    else:
        subprocess.run(
            [
                *(sys.executable, "-m", "pip", "--python", environment),
                "install",
                "--quiet",
                "--no-compile",
                f"git+file://{ROOT}",
            ],
            check=True,
        )
    site = Site(tmp_path / "site")
    site.program = [str(environment / "bin" / "niuniu")]
    del site.environment["PYTHONPATH"]
    site.data_dir.mkdir(mode=0o700)
    for name in "niuniu.sqlite3", "secret-key":
        RELEASE.copy(name, site.data_dir)
    with site.server() as server:
        people = RELEASE.json("people.json")
        guest = Visitor(server.url, Cookie=f"sessionid={people['sessions']['guest']}")
        newest = guest.open(f"/clubs/{people['club']}/statement/")
        older = re.search(r'href="([^"]+)">Older', newest)[1]
        assert "Birthday" in guest.open(urljoin(guest.path, older))
        assert 'id="review"' in guest.open("/hands/1/")
        assert "牛牛俱樂部" in Visitor(server.url, **{"Accept-Language": "zh-TW"}).open("/")
        assert status_of(f"{server.url}/static/js/bundles/table.js") == 200
        assert (
            at_table(room_of_two(server.url), [server.port], sit_and_play)["status"] == "completed"
        )
        doctor = site.run("doctor", "--port", server.port)
        assert doctor.returncode == 0, doctor.stdout + doctor.stderr
    assert "Traceback" not in server.log
    if source.startswith("wheel"):  # Kombu checks the version of Redis's client only on connecting.
        with Redis(tmp_path) as redis:
            site.environment["REDIS_URL"] = redis.url
            connect = "from niuniu.celery import app; app.connection_for_write().channel()"
            done = site.run("manage", "shell", "-c", connect)
            assert done.returncode == 0, done.stderr
