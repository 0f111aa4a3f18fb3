import pytest

from common.errors import Refused
from common.text import read_amount


@pytest.mark.parametrize(
    "typed", ["1000", "1,000", "１０００", " 1000 ", "1 000", "１，０００", "1000.0", "+1000"]
)
def test_amounts_are_read_as_typed(typed):
    assert read_amount(typed) == 1000


@pytest.mark.parametrize("typed", ["", "1.5", "1.000", "10,00", "0,500", "1e3", "十", "9" * 13])
def test_an_amount_that_could_be_misread_is_refused(typed):
    with pytest.raises(Refused, match="Enter a whole number"):
        read_amount(typed)
