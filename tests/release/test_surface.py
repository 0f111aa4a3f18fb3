"""A program written against a release keeps working."""

import json
import sys
from dataclasses import replace

from bench.processes import Site
from tables.engine import rules, rules_file
from tables.engine.rules_format import UNSTATED

from . import surface
from .conftest import HERE


def takes_old_calls(old, new):
    """The old parameters keep their places and defaults, and any new one is optional."""

    def positional(parameters):
        return [each.rstrip("=") for each in parameters if each.startswith("POSITIONAL")]

    return (
        positional(new)[: len(positional(old))] == positional(old)
        and all(each in new or f"{each}=" in new for each in old)
        and all(each in old or each.endswith("=") or each.startswith("VAR_") for each in new)
    )


def test_a_changed_signature_is_noticed():
    old = surface.parameters(lambda a, b=1: None)
    assert takes_old_calls(old, surface.parameters(lambda a=0, b=1, c=2, *, d=3: None))
    for changed in lambda a: None, lambda a, b: None, lambda a, c=1, b=1: None:
        assert not takes_old_calls(old, surface.parameters(changed))


def test_its_names_routes_commands_settings_and_messages_are_all_still_there(release, tmp_path):
    old, names = release.json("surface.json"), release.copy("surface.json", tmp_path)
    done = Site(tmp_path).run(HERE / "surface.py", names, program=[sys.executable])
    assert done.returncode == 0, done.stderr
    new = json.loads(done.stdout)
    for part in "routes", "commands", "settings":
        assert set(old[part]) - set(new[part]) == set()
    for part in "names", "messages":
        for name, was in old[part].items():
            now = new[part][name]
            assert takes_old_calls(was, now) if isinstance(was, list) else was in (None, now), name


def test_a_key_that_is_left_out_means_what_it_did_whatever_becomes_of_the_preset(
    release, monkeypatch
):
    for name, whole in release.json("presets.json").items():
        played = rules.PRESETS[name]
        assert rules_file.to_file(played) == whole, "the release can read what is exported today"
        monkeypatch.setitem(rules.PRESETS, name, replace(played, fee=99))
        assert rules_file.unchecked({"preset": name}) == rules_file.unchecked(whole) == played
        assert rules_file.unchecked({"preset": name, "multipliers": {}, "clocks": {}}) == played


def test_every_setting_of_every_preset_has_a_meaning_when_left_out():
    assert UNSTATED.keys() == rules.PRESETS.keys()
    for name, preset in rules.PRESETS.items():
        assert UNSTATED[name] | {"format": 1} == rules_file.to_dict(preset)
