"""A wall clock that can be stepped, for an installation's own processes.

`python -m tools.chaos.faults.clock FILE MODULE …` is `python -m MODULE …`, as many seconds ahead
of the machine as FILE says. The monotonic clock is left alone, as it is by a real step.
"""

import runpy
import sys
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING

import time_machine

if TYPE_CHECKING:
    from tools.harness.processes import Site


class Clock:
    def __init__(self, site: "Site") -> None:
        self._file, self._ahead = site.folder / "clock", 0.0
        site.launcher = [*site.launcher, __name__, str(self._file)]
        site.program = [*site.launcher, "niuniu"]
        self.step(0)

    def step(self, seconds: float) -> None:
        self._ahead += seconds
        draft = self._file.with_suffix(".new")
        draft.write_text(str(self._ahead))
        draft.replace(self._file)


def _follow(file: Path) -> None:
    ahead = float(file.read_text())
    traveller = time_machine.travel(time.time() + ahead).start()
    time.time()  # It starts to tick when it is first read.

    def keep_following(ahead: float) -> None:
        while True:
            time.sleep(0.05)
            before, ahead = ahead, float(file.read_text())
            traveller.shift(ahead - before)

    threading.Thread(target=keep_following, args=[ahead], daemon=True).start()


if __name__ == "__main__":
    _follow(Path(sys.argv.pop(1)))
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
