import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.engine.errors import BadSetting, Illegal
from tables.engine.rules import rules_file
from tables.engine.rules.house import FOUR
from tests.support.engine import house_rules
from tests.support.inputs import json_values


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
    assert rules_file.from_bytes(json.dumps(rules_file.to_dict(rules)).encode()) == rules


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
