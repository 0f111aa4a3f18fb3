"""Runs pytest, with the arguments given, against a throwaway PostgreSQL on loopback."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.harness.services import PostgreSQL


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, PostgreSQL(Path(folder)) as database:
        environment = os.environ | {"TEST_DATABASE_URL": database.url}
        done = subprocess.run([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment)
    sys.exit(done.returncode)


if __name__ == "__main__":
    main()
