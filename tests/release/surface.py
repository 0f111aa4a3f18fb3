"""All that a program can rely on, as JSON. It runs under any release.

`python surface.py [EARLIER.json]` describes this code's names, or else those of an earlier surface.
"""

import ast
import importlib
import inspect
import json
import os
import re
import sys
from enum import Enum
from pathlib import Path

import django

PACKAGES = ("niuniu", "tables", "clubs", "accounts", "common")


def parameters(function):
    """As `name`, `name=` where it has a default, and with its kind in front."""
    return [
        f"{each.kind.name} {each.name}{'' if each.default is each.empty else '='}"
        for each in inspect.signature(function).parameters.values()
    ]


def defined_in(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = [n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)]
        else:
            continue
        yield from ((name, node) for name in names if name[0] != "_" and name != "Meta")


def importable_names(root):
    for package in PACKAGES:
        for path in sorted((root / package).rglob("*.py")):
            if "migrations" in path.parts or path.name == "__main__.py":
                continue
            module = ".".join(path.relative_to(root).with_suffix("").parts)
            module = module.removesuffix(".__init__")
            for name, node in defined_in(ast.parse(path.read_text()).body):
                yield f"{module}:{name}"
                if isinstance(node, ast.ClassDef):
                    yield from (f"{module}:{name}.{inner}" for inner, _ in defined_in(node.body))


def describe(name):
    """A callable's parameters, or an enum member's value. It raises if the name is gone."""
    module, _, path = name.partition(":")
    found = importlib.import_module(module)
    for part in path.split("."):
        declared = (*getattr(found, "base_fields", ()), *getattr(found, "__annotations__", ()))
        if inspect.isclass(found) and part in declared:
            return None
        found = getattr(found, part)
    if isinstance(found, Enum):
        return str(found.value)
    is_record = hasattr(found, "__dataclass_fields__") or hasattr(found, "_fields")
    if inspect.isfunction(found) or (inspect.isclass(found) and is_record):
        return parameters(found)
    return None


def routes(patterns, prefix=""):
    for pattern in patterns:
        path = prefix + str(pattern.pattern)
        if not hasattr(pattern, "url_patterns"):
            yield f"{pattern.name} {path}"
        elif not pattern.namespace:
            yield from routes(pattern.url_patterns, path)


def commands():
    from niuniu import cli

    (group,) = (action for action in cli._parser()._actions if action.dest == "command")
    for name, parser in group.choices.items():
        for action in parser._actions:
            yield f"{name} {'/'.join(action.option_strings) or action.dest}"


def surface(names):
    from django.urls import get_resolver

    import niuniu.settings
    from tables import urls
    from tables.live.messages import HANDLERS

    source = Path(niuniu.settings.__file__)
    return {
        "names": {name: describe(name) for name in names or importable_names(source.parent.parent)},
        "routes": [*routes(get_resolver().url_patterns), *routes(urls.socket_patterns)],
        "commands": list(commands()),
        "settings": sorted(set(re.findall(r'env\.\w+\("([A-Z_]+)"', source.read_text()))),
        "messages": {name: parameters(handler) for name, (handler, *_) in HANDLERS.items()},
    }


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "niuniu.settings"
    django.setup()
    earlier = json.loads(Path(sys.argv[1]).read_text())["names"] if sys.argv[1:] else None
    print(json.dumps(surface(earlier)))
