"""A throwaway Redis and PostgreSQL, on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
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
    def __init__(
        self, folder: Path, disk: Callable[[Path], AbstractContextManager[object]] | None = None
    ) -> None:
        """`disk` mounts something on the folder that is to hold its data."""
        programs = postgresql_programs()
        assert programs is not None
        self._programs, self.port = programs, free_port()
        # It refuses to run as root, and its own user cannot enter root's temporary folders.
        self.home = Path(tempfile.mkdtemp(prefix="niuniu-postgresql-"))
        self._undo = ExitStack()
        self._undo.callback(shutil.rmtree, self.home)
        if disk:
            self._undo.enter_context(disk(self.home))
        options: dict[str, Any] = {"cwd": self.home}
        if os.geteuid() == 0:
            shutil.chown(self.home, "postgres")
            options["user"] = "postgres"
        data = str(self.home / "data")
        create = [str(programs / "initdb"), "-D", data, "-U", "niuniu", "-A", "trust"]
        create += ["-E", "UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run(create, check=True, capture_output=True, **options)
        command = [str(programs / "postgres"), "-D", data]
        command += ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        if disk:
            command.append("--max-wal-size=64MB")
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
        self._undo.close()
