"""Throwaway servers on loopback. Each is started here, and ended here by its process id."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil

ROOT = Path(__file__).resolve().parent.parent
START_SECONDS = 60
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_until(is_so: Callable[[], object], what: str, seconds: float = START_SECONDS) -> None:
    give_up_at = time.monotonic() + seconds
    while not is_so():
        if time.monotonic() > give_up_at:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.03)


def status_of(url: str) -> int | None:
    try:
        with _direct.open(url, timeout=10) as response:
            return int(response.status)
    except urllib.error.HTTPError as error:
        return error.code
    except OSError:
        return None


def clean_environment(**values: str) -> dict[str, str]:
    """This process's environment, less whatever could point a child at real data."""
    ours = ("NIUNIU_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"LANGUAGE": "en", "PYTHONPATH": str(ROOT)} | values


class Process:
    def __init__(
        self,
        name: str,
        command: list[str],
        folder: Path,
        environment: Mapping[str, str] | None = None,
        **options: Any,
    ) -> None:
        self.name, self.command = name, command
        self.log_path = folder / f"{name}.log"
        self._options = {"env": environment or clean_environment(), "cwd": folder, **options}
        self.child: subprocess.Popen[bytes] | None = None

    def is_ready(self) -> bool:
        return True

    def start(self) -> Self:
        with self.log_path.open("ab") as log:
            child = self.child = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self._options
            )
        try:
            wait_until(lambda: child.poll() is not None or self.is_ready(), self.name)
            if child.poll() is not None:
                raise RuntimeError(f"{self.name} did not start:\n{self.log}")
        except BaseException:
            self.kill()
            raise
        return self

    def kill(self) -> None:
        """SIGKILL, for it and its own children."""
        if self.child and self.child.poll() is None:
            self.usage.suspend()
            family = self.usage.children(recursive=True)
            for process in (self.usage, *family):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.child.wait()

    @property
    def log(self) -> str:
        return self.log_path.read_text(errors="replace")

    @property
    def usage(self) -> psutil.Process:
        assert self.child is not None
        return psutil.Process(self.child.pid)

    def cpu_seconds(self) -> float:
        total = 0.0
        for process in (self.usage, *self.usage.children()):
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
        return total

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()


class Listener(Process):
    """A process that is ready once its port takes a connection."""

    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def is_ready(self) -> bool:
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), timeout=1):
            return True
        return False


class Site:
    """One installation: a data folder, and the settings that its processes share."""

    def __init__(self, folder: Path, **settings: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.data_dir = folder, folder / "data"
        self.environment = clean_environment(NIUNIU_DATA_DIR=str(self.data_dir), **settings)
        self.program = [sys.executable, "-m", "niuniu"]

    def run(
        self, *arguments: object, program: list[str] | None = None, seconds: int = 300
    ) -> subprocess.CompletedProcess[str]:
        command = [*(program or self.program), *map(str, arguments)]
        return subprocess.run(
            command,
            env=self.environment,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=seconds,
        )

    def process(self, command: str) -> Process:
        return Process(command, [*self.program, command], self.folder, self.environment)

    def server(self, command: str = "serve", *options: str) -> "Server":
        return Server(self, command, *options)


class Server(Listener):
    def __init__(self, site: Site, command: str, *options: str) -> None:
        self.site, self.port = site, free_port()
        arguments = [*site.program, command, "--port", str(self.port), *options]
        super().__init__(f"{command}-{self.port}", arguments, site.folder, site.environment)

    def is_ready(self) -> bool:
        return status_of(f"{self.url}/static/icon.svg") is not None

    def is_healthy(self) -> bool:
        return status_of(f"{self.url}/healthz") == 200


class Redis(Listener):
    def __init__(self, folder: Path) -> None:
        self.port = free_port()
        super().__init__(
            "redis",
            ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""],
            folder,
        )

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"


def postgresql_programs() -> Path | None:
    on_path = shutil.which("initdb")
    found = (
        [Path(on_path).resolve()]
        if on_path
        else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    )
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
        create = [
            str(programs / "initdb"),
            "-D",
            data,
            "-U",
            "niuniu",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--locale=C.UTF-8",
            "--no-sync",
        ]
        subprocess.run(create, check=True, capture_output=True, **options)
        command = [
            str(programs / "postgres"),
            "-D",
            data,
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
        ]
        super().__init__("postgresql", command, folder, **options)

    @property
    def url(self) -> str:
        return f"postgres://niuniu@127.0.0.1:{self.port}/postgres"

    def is_ready(self) -> bool:
        ask = [str(self._programs / "pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        return subprocess.run(ask).returncode == 0

    def __exit__(self, *_: object) -> None:
        if self.child and self.child.poll() is None:
            self.child.send_signal(3)  # An immediate shutdown, which frees its shared memory.
            self.child.wait()
        shutil.rmtree(self._home)
