from common import sql
from tables.models import Count


def test_counts_are_added_up_across_more_rows_than_one_statement_takes(world):
    keys = 2 * sql.ROWS_PER_INSERT + 1
    rows = [(world.ann.pk, "role", str(key), 1, 0, -5) for key in range(keys)]
    for _ in range(2):
        sql.add_to(Count, "member_id topic key", "hands wins chips", rows * 3)
    assert list(Count.objects.values_list("hands", "wins", "chips")) == [(6, 0, -30)] * keys
