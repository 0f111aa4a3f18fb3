"""`bin/chaos`: play at many tables while things go wrong, and then check the books."""

import argparse
import asyncio
import json
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import night
from tools.chaos.faults.rigs import Hazard
from tools.harness import clusters
from tools.harness.clusters import Cluster
from tools.harness.services import can_scale_out

from . import checks
from .faults import disk, rigs
from .storm import BRISK, TABLES, Outcome, Pace, Storm


def run(
    cluster: Cluster,
    outcome: Outcome,
    seed: int,
    kills: int,
    others: int,
    *,
    tables: int = len(TABLES),
    long_outages: float = 0.1,
    hazards: Sequence[Hazard] = (),
    has_nights: bool = False,
    pace: Pace = BRISK,
    sabotage: Callable[[Cluster], None] | None = None,
) -> None:
    """`sabotage` damages the data before the checks, to show that they can fail."""
    storm = Storm(cluster, seed, tables, outcome, has_nights, pace)
    asyncio.run(storm.run(kills, others, long_outages, hazards))
    if sabotage:
        sabotage(cluster)
    books, audit = cluster.backstage("books"), cluster.site.run("audit")
    outcome.hands += len(books["hands"])
    outcome.violations += checks.violations(books, storm.diary)
    outcome.nights += len(storm.nights)
    exported = night.export(cluster) if storm.nights else []
    for each in storm.nights:
        outcome.violations += each.violations(exported)
    if audit.returncode:
        outcome.violations.append(f"the audit failed: {audit.stdout}{audit.stderr}".strip())


def _run_modes(folder: Path, outcome: Outcome, options: argparse.Namespace) -> None:
    modes = {"embedded": rigs.embedded, "scale-out": rigs.scale_out}
    if options.mode:
        modes = {options.mode: modes[options.mode]}
    elif not can_scale_out():
        del modes["scale-out"]
        print("PostgreSQL or Redis is missing, so the scale-out mode is skipped.", file=sys.stderr)
    share = -(-options.faults // len(modes))
    struck, others = share * 6 // 10, share // 10

    def run_mode(name: str) -> None:
        with modes[name](folder / name, has_own_disk=options.has_own_disk) as (cluster, kinds):
            hazards = [kinds[n % len(kinds)] for n in range(struck)]
            run(
                cluster,
                outcome,
                options.seed,
                share - struck - others,
                others,
                hazards=hazards,
                has_nights=True,
                pace=Pace(options.clock, options.recovery),
            )

    # Most of a run is spent waiting, so the modes go side by side.
    with ThreadPoolExecutor() as threads:
        list(threads.map(run_mode, modes))


def main() -> None:
    parser = argparse.ArgumentParser(prog="bin/chaos", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="five kills, in the embedded mode")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=200, help="shared between the two modes")
    parser.add_argument("--mode", choices=["embedded", "scale-out"], help="run only this one")
    parser.add_argument("--clock", type=int, default=10, help="seconds for a turn")
    parser.add_argument("--recovery", type=int, default=10, help="seconds to move again")
    parser.add_argument("--logs", type=Path, metavar="DIR", help="keep the servers' logs here")
    options, outcome = parser.parse_args(), Outcome()
    # SIGTERM ends the faults early. Play is still wound down, and the books are checked.
    signal.signal(signal.SIGTERM, lambda *_: setattr(outcome, "is_cut_short", True))
    log = sys.stderr if options.json else sys.stdout
    options.has_own_disk = not options.quick and disk.take_own_mounts()
    if not (options.quick or options.has_own_disk):
        print("This system allows no private mount, so no disk is filled.", file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix="niuniu-chaos-") as folder:
        try:
            if options.quick:
                with clusters.embedded(Path(folder)) as cluster:
                    run(cluster, outcome, options.seed, kills=5, others=2, tables=4, long_outages=0)
            else:
                _run_modes(Path(folder), outcome, options)
        finally:
            if options.logs:
                options.logs.mkdir(parents=True, exist_ok=True)
                for file in Path(folder).rglob("*.log"):
                    shutil.copy(file, options.logs)
    for fault, count in sorted(outcome.faults.items()):
        seconds = outcome.slowest_recovery[fault]
        print(f"{count:>4} × {fault:<26} every table moved within {seconds:.1f} s", file=log)
    if outcome.nights:
        print(f"{outcome.nights:>4} club nights were played meanwhile", file=log)
    for violation in outcome.violations:
        print(violation, file=log)
    totals = {
        "faults": outcome.faults.total(),
        "hands": outcome.hands,
        "violations": len(outcome.violations),
    }
    print(
        json.dumps(totals)
        if options.json
        else ", ".join(f"{count} {name}" for name, count in totals.items())
    )
    sys.exit(bool(outcome.violations))


if __name__ == "__main__":
    main()
