"""What the server is measured against: bare Daphne, and boardgame.io."""

import asyncio
import shutil
import subprocess
import sys
import time
from pathlib import Path

from tools.harness.load import Run
from tools.harness.processes import ROOT, Listener, clean_environment, free_port

PEER = ROOT / "tools" / "bench" / "peer"


class Floor(Listener):
    def __init__(self, folder: Path) -> None:
        self.port = free_port()
        command = [sys.executable, "-m", "daphne", "-v", "0", "-b", "127.0.0.1"]
        command += ["-p", str(self.port), "tools.bench.floor:application"]
        super().__init__("floor", command, folder)


def install_peer() -> str | None:
    """Returns why the peer cannot be run, if it cannot."""
    if not (shutil.which("node") and shutil.which("npm")):
        return "Node is missing"
    if not (PEER / "node_modules").is_dir():
        command = ["npm", "install", "--no-package-lock", "--no-audit", "--ignore-scripts"]
        if subprocess.run(command, cwd=PEER, capture_output=True).returncode:
            return "npm could not install boardgame.io"
    return None


class Peer(Listener):
    def __init__(self, folder: Path, *, durable: bool) -> None:
        self.port = free_port()
        command = ["node", str(PEER / "server.js"), str(self.port)]
        if durable:
            command.append(str(folder / "matches"))
        super().__init__(
            f"peer-{self.port}", command, folder, clean_environment(NODE_ENV="production")
        )

    async def drive(self, tables: int, seconds: float) -> Run:
        load = await asyncio.create_subprocess_exec(
            "node",
            PEER / "load.js",
            str(self.port),
            str(tables),
            str(seconds),
            stdout=subprocess.PIPE,
            env=clean_environment(NODE_ENV="production"),
        )
        assert load.stdout is not None
        await load.stdout.readline()
        started, cpu_before = time.monotonic(), self.cpu_seconds()
        actions = int(await load.stdout.readline())
        run = Run(actions, time.monotonic() - started, self.cpu_seconds() - cpu_before)
        await load.wait()
        return run
