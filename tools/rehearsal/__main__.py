import argparse
import sys
import tempfile
from pathlib import Path

from tables.engine.rules.house import PRESETS
from tools.harness import browser

from .evening import rehearse

parser = argparse.ArgumentParser(prog="bin/rehearse", description="A seeded evening in browsers.")
parser.add_argument("seeds", type=int, nargs="*", default=[1])
parser.add_argument("--hands", type=int, default=25)
parser.add_argument("--people", type=int, choices=range(2, 11), default=4)
parser.add_argument("--preset", choices=PRESETS, help="by default, the seed picks one")
arguments = parser.parse_args()
faults = 0
with browser.chromium() as chromium:
    for seed in arguments.seeds:
        preset = arguments.preset or list(PRESETS)[seed % len(PRESETS)]
        people = min(arguments.people, PRESETS[preset].players)
        with tempfile.TemporaryDirectory() as folder:
            report = rehearse(chromium, Path(folder), seed, preset, arguments.hands, people)
        print(f"Seed {seed}, {preset}: {report.hands} hands, {len(report.faults)} faults.")
        print(*report.faults, sep="\n", end="\n" if report.faults else "", flush=True)
        faults += len(report.faults)
sys.exit(bool(faults))
