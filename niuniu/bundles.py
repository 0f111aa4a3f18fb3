"""A script and all that it imports as one file, since a phone on poor Wi-Fi pays for each request.

It knows the two forms that the project's scripts use: `import { … } from "./name.js"`, and `export`
in front of a function or a constant. A script that two bundles share still runs once on a page.
"""

import posixpath
import re
from functools import cache

from . import paths

_FOLDER = paths.ASSETS / "static" / "js"
_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(\.[\w./-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|const) ([\w$]+))", re.MULTILINE)


def exists(script: str) -> bool:
    return script in {path.relative_to(_FOLDER).as_posix() for path in _FOLDER.rglob("*.js")}


@cache
def _source(script: str) -> str:
    return (_FOLDER / script).read_text(encoding="utf-8")


def _beside(script: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(script, "..", name))


def _in_order(script: str) -> list[str]:
    """As a browser runs them: each after its imports."""
    imports = [_beside(script, name) for _names, name in _IMPORT.findall(_source(script))]
    return list(dict.fromkeys([*(each for name in imports for each in _in_order(name)), script]))


def _wrapped(script: str) -> str:
    def taken(found: re.Match[str]) -> str:
        names = found[1] and found[1].replace(" as ", ": ")
        return f'const {names} = scripts["{_beside(script, found[2])}"];' if names else ""

    source = _IMPORT.sub(taken, _source(script))
    exported = ", ".join(name for _declaration, name in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", source)
    return f'scripts["{script}"] ??= (() => {{\n{body}return {{ {exported} }};\n}})();\n'


@cache
def bundle(script: str) -> str:
    start = "const scripts = (globalThis.niuniuScripts ??= {});\n"
    return start + "".join(map(_wrapped, _in_order(script)))
