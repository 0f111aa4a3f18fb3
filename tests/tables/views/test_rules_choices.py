from itertools import product

import pytest

from tables.engine.cards.classes import PLAIN
from tables.engine.rules.house import PRESETS
from tables.rules_form import RulesForm
from tables.views.rules_choices import rows
from tests.support.forms import form_data


def after(preset, *choices):
    filled = {name: v for each in choices for name, v in {**each.values, **each.also}.items()}
    form = RulesForm(form_data(preset, **filled))
    assert form.errors == {}
    return form.rules


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_each_row_offers_the_presets_own_and_no_mix_of_taps_is_refused(preset):
    for row in rows(preset):
        assert preset.with_second_cut() in [after(preset, each) for each in row.choices], row.key
    players, _hands, stakes, pays = rows(preset)
    for mix in product(players.choices[-1:], stakes.choices, pays.choices):
        rules = after(preset, *mix)
        ladder = list(map(rules.multiplier, PLAIN))
        assert ladder == sorted(ladder)


def test_bull_n_pays_n():
    preset = PRESETS["bid"]
    rules = after(preset, rows(preset)[-1].choices[-1])
    assert list(map(rules.multiplier, PLAIN)) == [1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]


def test_small_bets_carry_no_fee():
    preset = PRESETS["four"]
    assert [after(preset, each).fee for each in rows(preset)[2].choices] == [0, 0, 0, preset.fee]
