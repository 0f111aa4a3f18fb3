"""`niuniu`. Each command imports what it needs only when it runs, so the small ones start fast."""

import argparse
import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Callable
from typing import NoReturn
from unicodedata import normalize

from common.numbers import whole_number
from niuniu.terminal import BadInput, reason
from niuniu.terminal import gettext as _
from tables.engine.errors import Illegal
from tables.engine.rules.house import MOST_PLAYERS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(message)


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if (number := whole_number(text)) is None or not low <= number <= high:
            raise argparse.ArgumentTypeError(
                _("Use a whole number from %(low)s to %(high)s.") % {"low": low, "high": high}
            )
        return number

    return read


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="niuniu", description=_("Play Niu Niu with friends, on your own server."))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, module: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(module=module)
        if module not in ("cards", "advice"):
            sub.add_argument("--data-dir", metavar="DIR", help=_("the data folder"))
        if name in ("serve", "web", "doctor"):
            sub.add_argument(
                "--port",
                type=_whole(0, 65535),
                default=8000,
                metavar="N",
                help=_("the port (default 8000)"),
            )
        if name in ("judge", "odds", "advise", "simulate"):
            sub.add_argument(
                "--rules",
                default="four",
                metavar="P",
                help=_("four, classic, home, bid, party, ngau, or a rules file"),
            )
        if name in ("judge", "odds", "advise"):
            sub.add_argument("--json", action="store_true", help=_("print JSON"))
        if name in ("verify", "restore"):
            sub.add_argument("file", metavar="FILE")
        return sub

    serve = command("serve", "servers", _("set everything up and run it"))
    serve.add_argument("--lan", action="store_true", help=_("open it to the home network"))
    web = command("web", "servers", _("run one web process (scale-out)"))
    web.add_argument(
        "--bind", default="127.0.0.1", metavar="ADDRESS", help=_("the address to listen on")
    )
    command("worker", "servers", _("run one Celery worker (scale-out)"))
    command("beat", "servers", _("run Celery beat (scale-out)"))
    simulate = command("simulate", "books", _("have bots play real hands into the database"))
    simulate.add_argument("--players", type=_whole(2, MOST_PLAYERS), metavar="N")
    simulate.add_argument("--hands", type=_whole(1, 10_000_000), default=100, metavar="N")
    command("audit", "books", _("recompute every balance and every hand"))
    command("export", "books", _("print every finished hand as JSON Lines")).add_argument(
        "--recorded",
        action="store_true",
        help=_("those recorded from real cards, in place of those dealt"),
    )
    command("judge", "cards", _("name and compare hands")).add_argument(
        "hands", nargs="*", metavar="HAND"
    )
    command("odds", "cards", _("count the hands of each class"))
    advise = command("advise", "advice", _("say what 3, 4 or 5 seen cards are worth"))
    advise.add_argument("cards", nargs="+", metavar="CARD")
    advise.add_argument(
        "--against",
        type=lambda text: normalize("NFKC", text).strip().lower(),
        choices=("anyone", "bidder", "passer"),
        default="anyone",
        help=_("a banker who bid on good cards, or passed on poor ones (default anyone)"),
    )
    command("verify", "cards", _("check exported hands, with no database"))
    backup = command("backup", "upkeep", _("make a consistent copy while play goes on"))
    backup.add_argument("file", nargs="?", metavar="FILE", help=_("default: today's daily backup"))
    backup.add_argument("--force", action="store_true", help=_("replace the file if it exists"))
    command("restore", "upkeep", _("restore a backup into an empty data folder or database"))
    command("doctor", "upkeep", _("check a running installation, from outside in"))
    command("migrate", "upkeep", _("set up or upgrade the database"))
    command(
        "reset-link", "upkeep", _("print a one-time link that lets someone back in")
    ).add_argument("username", help=_("a username, a guest's nickname, or guest:NUMBER"))
    command("owner-link", "upkeep", _("print a one-time link for the site's owner")).add_argument(
        "--new-owner", action="store_true", help=_("take the site from its present owner first")
    )
    command("manage", "upkeep", _("run a Django management command")).add_argument(
        "arguments", nargs=argparse.REMAINDER
    )
    return parser


def _run(argv: list[str] | None) -> int:
    arguments = _parser().parse_args(argv)
    module = importlib.import_module(f"{__name__}.{arguments.module}")
    status = getattr(module, arguments.command.replace("-", "_"))(arguments)
    sys.stdout.flush()
    return int(status or 0)


def main(argv: list[str] | None = None) -> NoReturn:
    gc.set_threshold(20_000)  # Starting makes many objects, and little garbage.
    atexit.register(gc.freeze)  # Collecting them at the end would take a fifth of a short command.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        sys.exit(_run(argv))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)
    except BadInput as error:
        complaint = str(error)
    except Illegal as illegal:
        complaint = reason(illegal)
    except OSError as error:
        complaint = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    print("niuniu:", *complaint.split(), file=sys.stderr)
    sys.exit(2)
