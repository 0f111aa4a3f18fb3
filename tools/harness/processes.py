"""Throwaway servers on loopback. Each is started here, and ended here by its process id."""

import hashlib
import json
import os
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import psutil
from filelock import FileLock

ROOT = Path(__file__).resolve().parents[2]
START_SECONDS = 60
without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))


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
        with without_proxy.open(url, timeout=10) as response:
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
        self.environment = dict(environment or clean_environment())
        self._options = {"env": self.environment, "cwd": folder, **options}
        self.child: subprocess.Popen[bytes] | None = None

    @property
    def kind(self) -> str:
        """Its name without the port."""
        return self.name.partition("-")[0]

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

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """SIGSTOP, for it and its own children."""
        self.usage.suspend()
        family = self.usage.children(recursive=True)
        try:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in (*family, self.usage):
                with suppress(psutil.NoSuchProcess):
                    process.resume()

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
        usual = {"NIUNIU_DATA_DIR": str(self.data_dir), "NIUNIU_BACKUPS": "0"}
        self.environment = clean_environment(**usual | settings)
        self.launcher = [sys.executable, "-m"]
        self.program = [*self.launcher, "niuniu"]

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

    def set_up(self) -> Self:
        """Give it an empty SQLite database, by a copy, since migrating one takes seconds."""
        self.data_dir.mkdir(mode=0o700)
        (file := self.data_dir / "niuniu.sqlite3").touch(mode=0o600)
        file.write_bytes(empty_database())
        return self

    def process(self, command: str) -> Process:
        return Process(command, [*self.program, command], self.folder, self.environment)

    def server(self, command: str = "serve", *options: str) -> "Server":
        return Server(self, command, *options)


@cache
def empty_database() -> bytes:
    """What `niuniu migrate` makes. It is kept until a migration or a dependency changes."""
    sources = [ROOT / "uv.lock", ROOT / "clubs/ledger/guards.py"]
    for app in "accounts", "clubs", "common", "niuniu", "tables":
        sources += sorted((ROOT / app).rglob("migrations/*.py"))
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in sources)).hexdigest()
    (kept := ROOT / ".database_cache" / digest).parent.mkdir(exist_ok=True)
    with FileLock(kept.with_name("lock")):
        if not kept.exists():
            with TemporaryDirectory(dir=kept.parent) as folder:
                if (done := (site := Site(Path(folder))).run("migrate")).returncode:
                    raise RuntimeError(f"`niuniu migrate` failed:\n{done.stderr}")
                (site.data_dir / "niuniu.sqlite3").replace(kept)
    return kept.read_bytes()


class Server(Listener):
    def __init__(self, site: Site, command: str, *options: str) -> None:
        self.site, self.port = site, free_port()
        arguments = [*site.program, command, "--port", str(self.port), *options]
        super().__init__(f"{command}-{self.port}", arguments, site.folder, site.environment)

    def is_ready(self) -> bool:
        return status_of(f"{self.url}/static/icon.svg") is not None

    def is_healthy(self) -> bool:
        return status_of(f"{self.url}/healthz") == 200

    def health(self) -> dict[str, bool]:
        """What `/healthz` says of each part. It is empty if there is no answer."""
        try:
            with without_proxy.open(f"{self.url}/healthz", timeout=5) as response:
                return dict(json.load(response))
        except urllib.error.HTTPError as error:
            return dict(json.load(error)) if error.code == 503 else {}
        except OSError:
            return {}
