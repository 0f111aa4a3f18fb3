"""A program that follows a release's user docs keeps working. No Python name is public."""

import sys
from dataclasses import replace

import pytest
from django.urls import is_valid_path

from niuniu import cli
from tables.engine.rules import house, rules_file
from tables.engine.rules.left_out import UNSTATED
from tables.live.messages import HANDLERS
from tools.harness.processes import Site

COMMANDS = {
    "serve": "--port --lan --data-dir",
    "web": "--port --bind --data-dir",
    "simulate": "--rules --players --hands --data-dir",
    "judge": "--rules --json HAND",
    "odds": "--rules --json",
    "advise": "--rules --json CARD",
    "verify": "FILE",
    "doctor": "--port --data-dir",
    "backup": "FILE --force --data-dir",
    "restore": "FILE --data-dir",
    **dict.fromkeys(("worker", "beat", "migrate", "audit", "export"), "--data-dir"),
    **dict.fromkeys(("reset-link", "manage"), "--data-dir"),
}
SETTINGS = {
    "NIUNIU_DATA_DIR": ("/tmp", "DATA_DIR", "/tmp"),
    "NIUNIU_URL": ("http://cards.test", "SHARED_URL", "http://cards.test"),
    "NIUNIU_ALLOWED_HOSTS": ("other.test", "ALLOWED_HOSTS[-1]", "other.test"),
    "NIUNIU_PROXIES": ("2", "ALLAUTH_TRUSTED_PROXY_COUNT", "2"),
    "NIUNIU_SIGNUP": ("invite", "SIGNUP", "invite"),
    "NIUNIU_TIME_ZONE": ("Asia/Taipei", "TIME_ZONE", "Asia/Taipei"),
    "NIUNIU_BACKUPS": ("3", "BACKUPS_KEPT", "3"),
    "NIUNIU_BACKUP_DIR": ("/mnt/copies", "BACKUP_DIR", "/mnt/copies"),
    "NIUNIU_SECRET_KEY": ("key", "SECRET_KEY", "key"),
    "NIUNIU_DEBUG": ("1", "DEBUG", "True"),
    "NIUNIU_MAIL_FROM": ("a@cards.test", "DEFAULT_FROM_EMAIL", "a@cards.test"),
    "DATABASE_URL": ("postgres://u:p@db.test/club", "DATABASES['default']['NAME']", "club"),
    "REDIS_URL": ("redis://cache.test:6379/0", "SCALE_OUT", "True"),
    "EMAIL_URL": ("smtp+tls://u:p@mail.test:587", "EMAIL_HOST", "mail.test"),
}
"""Each one's value, where it shows, and as what."""
PAGES = {
    "/": "healthz admin/ me/ friends/ played-before/ accounts/login/ accounts/signup/ "
    "accounts/password/reset/key/1-TOKEN/ i/TOKEN/ m/TOKEN/ d/TOKEN/ h/TOKEN/ hands/1/ "
    "hands/1.jsonl practice/ practice/bull/ practice/bid/ practice/mistakes/",
    "/r/TOKEN/": "tv/ how-to-play/ rules/ sittings/ sittings/1/ hands/1/",
    "/n/TOKEN/": "tv/ night.ics",
    "/clubs/1/": "hands/ hands.csv hands.jsonl sittings/ statistics/ statement/ standings/ tasks/ "
    "nights/ members/ members/1/ log/ invites/ pool/ ledger/ ledger.csv settings/",
}
"""What people send each other, or bookmark."""
MESSAGES = {
    "sit": "amount? seat?",
    "top_up": "amount top_ups",
    "leave": "leaving?",
    "force_quit": "hand price",
    "ready": "hand commitment? automatic?",
    "vote": "agrees",
    "seen": "notices",
    "call": "hand wants",
    "bid": "hand amount",
    "cut": "hand secret second_commitment?",
    "second_cut": "hand secret",
    "show": "hand picked spot?",
    "luck": "hand kind",
    "play_again": "sitting",
    "claim": "task period",
    "chat": "text",
    "phrase": "phrase",
    "gesture": "target kind",
    "add_bot": "strong?",
    "start": "hand?",
    **dict.fromkeys(("slip", "bet"), "hand stakes"),
    **dict.fromkeys(("propose_end", "relief", "close"), ""),
    **dict.fromkeys(("befriend", "dismiss", "name_banker", "pass_host"), "target"),
    **dict.fromkeys(("queue", "autoplay", "pause", "lock", "allow_spectators", "allow_luck"), "on"),
}
"""The fields of each, with a question mark on those that may be left out."""


def test_each_command_takes_its_flags(capsys):
    for command, words in COMMANDS.items():
        with pytest.raises(SystemExit, match="0"):
            cli.main([command, "--help"])
        assert set(words.split()) <= set(capsys.readouterr().out.split()), command


def test_each_setting_has_its_effect(tmp_path):
    site = Site(tmp_path, **{name: value for name, (value, _, _) in SETTINGS.items()})
    shown = ", ".join(where for _, where, _ in SETTINGS.values())
    done = site.run(
        "-c", f"from niuniu.settings import *; print({shown})", program=[sys.executable]
    )
    assert done.stdout.split() == [value for _, _, value in SETTINGS.values()], done.stderr


def test_each_address_leads_to_a_page():
    paths = [start + rest for start, rests in PAGES.items() for rest in ("", *rests.split())]
    assert [path for path in paths if not is_valid_path(path)] == []


def test_each_socket_message_takes_its_fields_and_needs_no_other():
    for name, fields in MESSAGES.items():
        _handler, known, needed = HANDLERS[name]
        assert set(fields.replace("?", "").split()) <= set(known), name
        assert needed <= set(fields.split()), name


def test_a_key_that_is_left_out_means_what_it_did_whatever_becomes_of_the_preset(
    release, monkeypatch
):
    for name, whole in release.json("presets.json").items():
        played = house.PRESETS[name]
        monkeypatch.setitem(house.PRESETS, name, replace(played, fee=99))
        assert rules_file.unchecked({"preset": name}) == rules_file.unchecked(whole) == played
        assert rules_file.unchecked({"preset": name, "multipliers": {}, "clocks": {}}) == played


def test_every_setting_of_every_preset_has_a_meaning_when_left_out():
    assert UNSTATED.keys() == house.PRESETS.keys()
    for name, preset in house.PRESETS.items():
        assert UNSTATED[name] | {"format": 1} == rules_file.to_dict(preset)
