"""Run by CI, which names it: it installs the project twice over, and that needs a package index."""

import subprocess
import sys
from pathlib import Path

import pytest

from bench.processes import ROOT, Site, status_of

from .helpers import Visitor, at_table, room_of_two, sit_and_play

UV = str(Path(sys.executable).with_name("uv"))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_serves_and_plays(tmp_path, source):
    environment = tmp_path / "environment"
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    if source == "wheel":
        subprocess.run([UV, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
        subprocess.run(
            [UV, "pip", "install", "--quiet", "--python", environment, *tmp_path.glob("*.whl")],
            check=True,
        )
    else:
        subprocess.run(
            [
                environment / "bin" / "pip",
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
    with site.server() as server:
        assert "牛牛俱樂部" in Visitor(server.url, **{"Accept-Language": "zh-TW"}).open("/")
        assert status_of(f"{server.url}/static/js/table.js") == 200
        assert (
            at_table(room_of_two(server.url), [server.port], sit_and_play)["status"] == "completed"
        )
