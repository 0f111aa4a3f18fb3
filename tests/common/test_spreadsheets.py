from datetime import datetime

import pytest

from common.spreadsheets import cell

REINTERPRETED = (
    "March 5|5 march|Sept 5, 2024|Mar-5|5 März|5 janv.|Monday, May 5|5th May|3/4|1e5|5 PM|5p"
    "|007|１２|١٢|12%|$5|RM 5|¥5|(5)|3月5日|三月五日|下午3点|2024-03-05 10:00:00|2024-03-05T10:00Z"
    "|TRUE|wahr|#N/A|#DIV/0!|'Ann|=A1|＝A1|+1|-a|@a"
)
KEPT = "March|May|Ann #2|May #2|Player1|Bull 7|牛7|张三|王五|一月份的雪|2H 3S KD|Maya 5|R2D2|#1 fan"


@pytest.mark.parametrize("text", REINTERPRETED.split("|"))
def test_text_that_a_spreadsheet_would_take_for_something_else_gets_a_quote(text):
    assert cell(text) == f"'{text}"


@pytest.mark.parametrize("text", KEPT.split("|"))
def test_other_text_stays_as_it_is(text):
    assert cell(text) == text


def test_our_own_numbers_and_times_stay_values():
    assert (cell(-7), cell(datetime(2024, 3, 5, 10))) == (-7, "2024-03-05 10:00:00")
