"""A throwaway Redis and PostgreSQL, on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from .processes import Listener, free_port


class Redis(Listener):
    def __init__(self, folder: Path) -> None:
        self.port = free_port()
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        super().__init__("redis", command, folder)

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"


def postgresql_programs() -> Path | None:
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found else None


def can_scale_out() -> bool:
    return bool(postgresql_programs() and shutil.which("redis-server"))


class PostgreSQL(Listener):
    def __init__(self, folder: Path) -> None:
        programs = postgresql_programs()
        assert programs is not None
        self._programs, self.port = programs, free_port()
        # It refuses to run as root, and its own user cannot enter root's temporary folders.
        self._home = Path(tempfile.mkdtemp(prefix="niuniu-postgresql-"))
        options: dict[str, Any] = {"cwd": self._home}
        if os.geteuid() == 0:
            shutil.chown(self._home, "postgres")
            options["user"] = "postgres"
        data = str(self._home / "data")
        create = [str(programs / "initdb"), "-D", data, "-U", "niuniu", "-A", "trust"]
        create += ["-E", "UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run(create, check=True, capture_output=True, **options)
        command = [str(programs / "postgres"), "-D", data]
        command += ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        super().__init__("postgresql", command, folder, **options)

    @property
    def url(self) -> str:
        return f"postgres://niuniu@127.0.0.1:{self.port}/postgres"

    def is_ready(self) -> bool:
        ask = [str(self._programs / "pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        return subprocess.run(ask).returncode == 0

    def __exit__(self, *_: object) -> None:
        if self.child and self.child.poll() is None:
            self.child.send_signal(signal.SIGQUIT)  # Immediate, but it frees its shared memory.
            self.child.wait()
        shutil.rmtree(self._home)
