"""`bin/translations`: bring the catalogues in step with the source, and compile them.

Babel does it all, so neither this nor the server needs gettext's programs.
"""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import extract, mofile, pofile
from babel.messages.catalog import Catalog

ROOT = Path(__file__).resolve().parent.parent
LOCALES = ("zh_Hans", "zh_Hant")
PACKAGES = ("niuniu", "tables", "clubs", "accounts", "common")
# An exception's first argument is a message too.
_MARKERS = (
    "gettext_lazy",
    "gettext_noop",
    "Refused",
    "Forbidden",
    "TooOften",
    "Illegal",
    "BadSetting",
)
_KEYWORDS: dict[str, Any] = {
    "_": None,
    "gettext": None,
    "ngettext": (1, 2),
    **dict.fromkeys(_MARKERS, (1,)),
}


def _sources() -> Iterator[tuple[str, Path]]:
    for package in PACKAGES:
        yield from (("python", path) for path in sorted((ROOT / package).rglob("*.py")))
    yield from (
        ("jinja2.ext:babel_extract", path) for path in sorted((ROOT / "templates").rglob("*.*"))
    )


def source_messages() -> Catalog:
    messages = Catalog()
    for method, path in _sources():
        for _, message, _, _ in extract.extract_from_file(
            method, path, _KEYWORDS, options={"silent": "false"}
        ):
            messages.add(message)
    return messages


def catalogue_path(locale: str) -> Path:
    return ROOT / "locale" / locale / "LC_MESSAGES" / "django.po"


def read(locale: str) -> Catalog:
    with catalogue_path(locale).open("rb") as file:
        return pofile.read_po(file, locale)


def compiled(catalogue: Catalog) -> bytes:
    mofile.write_mo(output := io.BytesIO(), catalogue)
    return output.getvalue()


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        str(m.id) for m in catalogue if m.id and not (m.string and all(m.string) and not m.fuzzy)
    ]


def main() -> None:
    messages, missing = source_messages(), 0
    for locale in LOCALES:
        catalogue, path = read(locale), catalogue_path(locale)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, sort_output=True)
        path.with_suffix(".mo").write_bytes(compiled(read(locale)))
        for message in untranslated(catalogue):
            print(f"{locale}: {message}")
            missing += 1
    sys.exit(f"{missing} messages need translating." if missing else 0)


if __name__ == "__main__":
    main()
