import re

import pytest
from django.template import engines
from django.utils import translation
from jinja2 import UndefinedError

from clubs.models import ClassName
from niuniu.cli.cards import class_name
from tables.actions import hosting
from tables.engine.cards.classes import HandClass
from tables.history.exports import json_lines
from tests.support.world import play_hand
from tools import translations

each_locale = pytest.mark.parametrize("locale", translations.LOCALES)


def first(text):
    return text if isinstance(text, str) else text[0]


@each_locale
def test_every_message_in_the_source_is_translated_and_compiled(locale):
    catalogue = translations.read(locale)
    assert {m.id for m in catalogue} == {m.id for m in translations.source_messages()}, (
        "run bin/translations"
    )
    assert translations.untranslated(catalogue) == []
    assert translations.catalogue_path(locale).with_suffix(
        ".mo"
    ).read_bytes() == translations.compiled(catalogue)


@each_locale
def test_a_translation_keeps_its_placeholders(locale):
    for message in translations.read(locale):
        source, translated = (
            set(re.findall(r"%(?:\(\w+\)s)?", first(text))) for text in (message.id, message.string)
        )
        assert source == translated or not message.id, message.id


def test_the_traditional_catalogue_has_no_character_that_is_only_simplified():
    text = "".join(first(message.string) for message in translations.read("zh_Hant"))
    characters = set(re.findall("[一-鿿]", text))
    assert {each for each in characters if not each.encode("big5", errors="ignore")} == set()


def test_the_command_line_and_the_pages_name_classes_alike(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_TW")
    with translation.override("zh-hant"):
        assert [class_name(each) for each in HandClass] == [
            str(label) for label in ClassName.labels
        ]
    assert class_name(HandClass.BOMB) == "炸彈牛"


def test_a_bots_name_is_in_the_readers_language_but_not_in_the_export(live_world, sockets):
    momo = live_world.join("Momo")
    room = live_world.room(momo, live_world.ann)
    hosting.add_bot(room.pk, momo.pk)
    chinese = sockets(room, live_world.ann, query="lang=zh-hans").html
    assert ("Momo" in chinese["who-0"], "馍馍" in chinese["who-2"]) == (True, True)
    assert (chinese["scores"].count("Momo"), chinese["scores"].count("馍馍")) == (1, 1)
    assert "Momo" in sockets(room, live_world.ann).html["who-2"]
    play_hand(room)
    with translation.override("zh-hans"):
        (line,) = json_lines(room.hands.all())
    assert "馍馍" not in line


def test_an_undefined_name_in_a_template_is_an_error():
    with pytest.raises(UndefinedError):
        engines["jinja2"].from_string("{% if misspelt %}{% endif %}").render()
