"""A small disk in memory, which only this run can see, and which can therefore be filled."""

import errno
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

MEGABYTES = 512
_IS_APART = "CHAOS_HAS_OWN_MOUNTS"


def take_own_mounts() -> bool:
    """Start this program again in a mount namespace of its own, if the system allows that."""
    if os.environ.get(_IS_APART):
        return True
    as_user = ["--map-current-user", "--keep-caps"] if os.geteuid() else []
    unshare = ["unshare", "--mount", *as_user]
    if shutil.which("unshare") and subprocess.call([*unshare, "true"]) == 0:
        os.execvpe("unshare", [*unshare, *sys.orig_argv], os.environ | {_IS_APART: "1"})
    return False


@contextmanager
def mounted(folder: Path) -> Iterator[Path]:
    assert os.environ.get(_IS_APART), "the mount must end with this run"
    folder.mkdir(parents=True, exist_ok=True)
    options = f"size={MEGABYTES}m,mode=755"
    subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", folder], check=True)
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk: Path) -> Iterator[None]:
    assert disk.is_mount(), "only a disk of this run's own is filled"
    ballast = disk / "ballast"
    try:
        with ballast.open("wb", buffering=0) as file:
            megabyte = bytes(2**20)
            try:
                for _ in range(MEGABYTES + 1):
                    file.write(megabyte)
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise
        yield
    finally:
        ballast.unlink()
