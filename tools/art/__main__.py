import subprocess
import tempfile
from pathlib import Path

from . import courts, faces, fonts

with tempfile.TemporaryDirectory() as folder:
    packages = *faces.PACKAGES, *fonts.PACKAGES, *courts.PACKAGES
    install = "npm", "install", "--silent", "--ignore-scripts", "--legacy-peer-deps"
    subprocess.run([*install, "--prefix", folder, *packages], check=True)
    faces.make(Path(folder))
    fonts.make(Path(folder))
    courts.make(Path(folder))
