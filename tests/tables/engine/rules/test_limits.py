import pytest

from tables.engine.errors import BadSetting
from tables.engine.rules import rules_file


@pytest.mark.parametrize(
    ("written", "named"),
    [
        ({"preset": "ngau", "deck": 40, "specials": []}, "players"),
        ({"preset": "home", "deck": 40, "specials": ["tonku"]}, "specials.tonku"),
        ({"preset": "classic", "push": 5}, "push"),
        ({"preset": "party", "banker": "none"}, "push"),
        ({"banker": "none", "ties": "banker"}, "ties"),
        ({"banker": "none", "ties": "Nobody"}, "ties"),
        ({"ties": "player"}, "ties"),
        ({"players": 11}, "players"),
        ({"top_bid": 5}, "top_bid"),
    ],
)
def test_a_combination_that_cannot_work_is_refused(written, named):
    with pytest.raises(BadSetting) as raised:
        rules_file.from_dict(written)
    assert raised.value.setting == named
