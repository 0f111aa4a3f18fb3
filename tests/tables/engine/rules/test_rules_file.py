"""Cards and rules files, as people type and save them."""

import io
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.decoding import decode_text
from niuniu.cli.cards import numbered_lines
from tables.engine.cards.notation import read_cards, read_deal
from tables.engine.errors import BadSetting, Illegal
from tables.engine.rules import rules_file
from tables.engine.rules.house import CLASSIC, FOUR
from tests.support.engine import house_rules

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)


@pytest.mark.parametrize(
    "text", ["10h", "Th", "tH", "♥10", "10♥️", "红桃10", "紅心 10", "１０Ｈ", "h10", "♡T"]
)
def test_a_card_is_read_as_people_type_it(text):
    assert read_cards(text) == ("TH",)


@pytest.mark.parametrize(
    "text",
    ["as,大王，小王、♦2；3c", "AS RJ bj 2♦　梅花3", "A♠大王小王方块2♣3", "[AS, RJ, BJ, 2D, 3C]"],
)
def test_cards_are_parted_by_any_punctuation_or_none(text):
    assert read_cards(text) == ("AS", "RJ", "BJ", "2D", "3C")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("AS KS QS JS", "“AS KS QS JS” has 4"),
        ("AS KS QS JS 1x", "“1x” is not a card"),
        ("AS KS QS JS 11H", "“11H” is not a card"),
        ("AS KS QS JS TS | 2H 3H 4H 5H as", "AS appears twice"),
        ("AS KS QS JS 大王", "RJ is a joker"),
    ],
)
def test_a_bad_deal_is_refused_by_name(text, named):
    with pytest.raises(Illegal, match=named):
        read_deal(text, CLASSIC)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_rules_file_saved_on_windows_reads_the_same(encoding):
    text = '{\r\n"preset": "classic",\r\n"fee": 3, "multipliers": {"bomb": 9}\r\n}\r\n'
    rules = rules_file.from_bytes(text.encode(encoding))
    assert (rules.spots, rules.fee, rules.top_multiplier) == (3, 3, 9)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"fees": 1}, "fees"),
        ({"multipliers": {"bull_10": 2}}, "multipliers.bull_10"),
        ({"clocks": {"deal": 5}}, "clocks.deal"),
        ({"fee": True}, "fee"),
        ({"fee": 1.5}, "fee"),
        ({"fee": "1.000"}, "fee"),
        ({"fee": "1,5"}, "fee"),
        ({"fee": 1, "Fee": 2}, "fee"),
        ({"banker": "me"}, "banker"),
        ({"preset": "five"}, "preset"),
        ({"format": 2}, "format"),
        ({"least_buy_in": 50}, "least_buy_in"),
        ({"most_buy_in": 100}, "most_buy_in"),
        ({"spots": 2, "cards_seen": 3}, "spots"),
        ({"bet_steps": []}, "bet_steps"),
        ({"multipliers": {"bull_7": 0}}, "multipliers.bull_7"),
        ({"deck": 52, "wild_jokers": True}, "wild_jokers"),
        ({"specials": ["bull_9"]}, "specials"),
    ],
)
def test_a_setting_that_cannot_work_is_named(settings, named):
    with pytest.raises(BadSetting) as raised:
        rules_file.from_dict(settings)
    assert raised.value.setting == named


@given(house_rules())
def test_exported_rules_import_unchanged(rules):
    for write in [rules_file.to_dict]:
        assert rules_file.from_bytes(json.dumps(write(rules)).encode()) == rules


@given(st.sampled_from(list(rules_file.to_dict(FOUR))), json_values)
def test_any_value_gives_working_rules_or_a_reason(setting, value):
    with suppress(Illegal):
        assert rules_file.from_dict({setting: value}).least_to_play >= 1


@pytest.mark.parametrize("preset", ["Classic", " classic ", "ＣＬＡＳＳＩＣ"])
@pytest.mark.parametrize("five", ["5", 5.0, " ５ ", "5.0"])
def test_a_rules_file_means_what_it_plainly_says(preset, five):
    written = {
        "Format": "1",
        "preset": preset,
        " Fee": five,
        "bet steps": [five, "1,000"],
        "banker": "Bull-bull takes",
        "specials": ["Full House"],
        "multipliers": {"Bull 9": five},
        "wild_jokers": "False",
    }
    assert rules_file.from_dict(written) == rules_file.from_dict(
        {
            "preset": "classic",
            "fee": 5,
            "bet_steps": [5, 1000],
            "banker": "bull_bull_takes",
            "specials": ["full_house"],
            "multipliers": {"bull_9": 5},
        }
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "gb18030"])
@pytest.mark.parametrize("text", ["大王 é KS", "黑桃A,｜\n", "｜|老王", "é\n小王"])
def test_text_is_read_exactly(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_lines_keep_their_numbers_whatever_ends_them(encoding):
    content = "10♥️\r\n\r\n 大\u2028王\r\ufeffKS\n".encode(encoding)
    assert list(numbered_lines(io.BytesIO(content))) == [(1, "10♥️"), (3, "大\u2028王"), (4, "KS")]


@pytest.mark.parametrize("content", [b"KS \xff", b"caf\xe9\n", "KS".encode("utf-16")[:-1]])
def test_text_that_cannot_be_read_is_refused_and_never_patched(content):
    with pytest.raises(Illegal, match="Save it as UTF-8"):
        rules_file.from_bytes(content)
    with pytest.raises(Illegal, match="Save it as UTF-8"):
        list(numbered_lines(io.BufferedReader(io.BytesIO(content))))
