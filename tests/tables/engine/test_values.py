from dataclasses import replace

import pytest

from tables.engine import values
from tables.engine.table.state import Person


def test_the_quick_copy_equals_the_standard_one_and_takes_no_unknown_field():
    person = Person(1, "Ann", "0")
    assert values.replace(person, name="Anna") == replace(person, name="Anna") != person
    with pytest.raises(AssertionError):
        values.replace(person, nickname="Anna")
