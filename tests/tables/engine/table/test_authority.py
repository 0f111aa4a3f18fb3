import pytest

from tables.engine.table.authority import authority
from tables.engine.values import replace
from tests.support.engine import FIXED, seated_table


@pytest.mark.parametrize("is_match", [False, True])
def test_a_host_or_admin_runs_any_table_but_a_match(is_match):
    table = replace(seated_table(FIXED, 2), is_match=is_match)
    admin = authority(table, 9, is_host_or_admin=True, locked=True, allows_spectators=False)
    assert admin == (not is_match, True, True)
