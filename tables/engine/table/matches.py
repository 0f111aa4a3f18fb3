"""A match: one sitting between drawn players, which none of them can stop, dodge or hold up.

Everyone seated is dealt into every hand. Whoever dozes or goes is played by autoplay.
"""

from tables.engine.errors import Illegal
from tables.engine.values import replace

from . import commands as c
from .state import Seat, Table

ARRIVAL_SECONDS = 25
"""The least wait for the first hand, while phones find their way to the table."""
_BARRED = (c.Sit, c.Queue, c.ForceQuit, c.ProposeEnd, c.PlayAgain, c.ChangeRules, c.Pause)


def begin(table: Table) -> Table:
    seats = tuple(replace(seat, away=True) for seat in table.seats)
    return replace(table, is_match=True, seats=seats)


def allowed(table: Table, command: c.Command) -> c.Command:
    """What a command comes to at this table."""
    if not table.is_match:
        return command
    if isinstance(command, _BARRED):
        raise Illegal("That cannot be done at a club night's table.")
    if isinstance(command, c.Leave):
        return c.Autoplay(command.member, on=command.leaving)
    return command


def dozing(seat: Seat) -> Seat:
    """The seat put on autoplay after a hand of doing nothing, so nobody waits for it again."""
    return replace(seat, autoplay=True, missed=1)
