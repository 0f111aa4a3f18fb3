import re

import pytest
from django.utils import translation

from clubs.models import ClassName
from niuniu.cli.cards import class_name
from scripts import translations
from tables.engine.classes import HandClass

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


def test_the_command_line_and_the_pages_name_classes_alike(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_TW")
    with translation.override("zh-hant"):
        assert [class_name(each) for each in HandClass] == [
            str(label) for label in ClassName.labels
        ]
    assert class_name(HandClass.BOMB) == "炸彈牛"
