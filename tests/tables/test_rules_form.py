from dataclasses import replace

import pytest

from tables.engine.rules.house import BID, PRESETS
from tables.models import Room
from tables.rules_form import RulesForm
from tests.support.forms import form_data
from tests.support.world import (
    client_of,
)

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_the_editor_gives_back_the_rules_that_it_shows(world, rules):
    client_of(world.ann).post(f"/clubs/{world.club.pk}/rules/", form_data(rules, apply=1))
    assert Room.objects.get().table.rules == rules.with_second_cut()


@pytest.mark.parametrize(
    ("changed", "field", "reason"),
    [
        ({"least_buy_in": 50}, "least_buy_in", "Too small to be dealt in"),
        ({"spots": 2, "cards_seen": 3}, "spots", "one spot only"),
        ({"bet_steps": ""}, "bet_steps", "nobody can bet"),
        ({"bet_steps": "500, 1,500"}, "bet_steps", "without a comma"),
        ({"multipliers.bull_7": 0}, "multipliers.bull_7", "from 1 to 100"),
        ({"specials.bomb": 1}, "specials.bomb", "share a rank"),
    ],
)
def test_a_combination_that_cannot_work_is_refused_next_to_its_field(changed, field, reason):
    assert reason in RulesForm(form_data(**changed)).errors[field][0]


def test_the_editor_offers_the_draw_among_volunteers_by_name():
    form = RulesForm(form_data(BID, banker="free_bid"))
    assert form.is_valid()
    assert form.rules == replace(BID, top_bid=1, cards_seen=0)
    assert RulesForm.showing(form.rules, "").data["banker"] == "free_bid"


def test_a_form_that_leaves_settings_out_is_refused_by_their_names():
    newer = ("chips", "three_six", "top_bid", "multipliers.pair", "multipliers.tonku")
    form = RulesForm(form_data(BID, **dict.fromkeys(newer)))
    assert form.errors == {name: ["This field is required."] for name in newer}
