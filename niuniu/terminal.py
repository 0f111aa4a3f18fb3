"""What is said in the terminal, in its language, without the cost of starting Django."""

import gettext as catalogues
import os
from functools import cache

from niuniu.paths import ASSETS
from tables.engine.errors import BadSetting, Illegal


class BadInput(Exception):
    """One line for standard error, already translated. The exit status is 2."""


def language() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    locale = next(filter(None, names), "").lower().replace("-", "_")
    if not locale.startswith("zh"):
        return "en"
    return "zh-hant" if locale.startswith(("zh_tw", "zh_hk", "zh_mo", "zh_hant")) else "zh-hans"


@cache
def _catalogue(code: str) -> catalogues.NullTranslations:
    return catalogues.translation(
        "django", ASSETS / "locale", [code.replace("-h", "_H")], fallback=True
    )


def gettext(message: str) -> str:
    return _catalogue(language()).gettext(message)


def reason(illegal: Illegal) -> str:
    where = f"{illegal.setting}: " if isinstance(illegal, BadSetting) else ""
    return where + gettext(illegal.message) % illegal.params
