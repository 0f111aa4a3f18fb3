#!/usr/bin/env python
"""Django's command line. Run it with .venv's Python, which `bin/test` or `bin/serve` makes."""

import os
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "niuniu.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("NIUNIU_DEBUG", "1")
    try:
        from django.core.management import execute_from_command_line
    except ImportError:
        sys.exit("Django is missing. Run bin/setup, then: . .venv/bin/activate")
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
