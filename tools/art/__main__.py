import subprocess
import tempfile
from pathlib import Path

from . import courts, fonts

with tempfile.TemporaryDirectory() as folder:
    packages = *fonts.PACKAGES, *courts.PACKAGES
    install = "npm", "install", "--silent", "--ignore-scripts", "--legacy-peer-deps"
    subprocess.run([*install, "--prefix", folder, *packages], check=True)
    fonts.make(Path(folder))
    courts.make(Path(folder))
