import pytest

from common.errors import Refused
from tables.bet_steps import read_steps
from tables.rules_form import RulesForm
from tests.support.forms import form_data


@pytest.mark.parametrize(
    ("typed", "steps"),
    [
        ("1,500, 3,000", [1500, 3000]),
        ("1 500; 3 000", [1500, 3000]),
        ("50,100,200", [50, 100, 200]),
        ("1,5,100", [1, 5, 100]),
        ("100 200 500", [100, 200, 500]),
        ("100,500,1,000", [100, 500, 1000]),
        ("10、20、50。", [10, 20, 50]),
    ],
)
def test_bet_steps_are_read_as_they_were_meant(typed, steps):
    assert read_steps(typed) == steps


@pytest.mark.parametrize(
    "typed", ["1,500", "1,500, 2,500", "1 500, 2 500", "10,20,1,500", "12,500"]
)
def test_bet_steps_that_could_be_read_two_ways_are_named(typed):
    with pytest.raises(Refused) as raised:
        read_steps(typed)
    assert "500” could be one step or two" in str(raised.value)


pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "typed", ["10,100,1000", "10, 100, 1,000", "１０，１００、１０００", "1000 10 100"]
)
def test_bet_steps_are_read_as_typed(typed):
    form = RulesForm(form_data(bet_steps=typed))
    assert form.is_valid()
    assert form.rules.bet_steps == (10, 100, 1000)
