import csv
import io

from clubs.ledger import chips
from tests.support.downloads import downloaded
from tests.support.world import (
    client_of,
)


def test_the_ledger_downloads_for_excel_with_no_formula_in_it(world):
    risky = world.join("=1+1")
    chips.grant(world.owner, risky, 5, '@SUM(A1), "张三"')
    content = downloaded(
        client_of(world.admin).get(f"/clubs/{world.club.pk}/ledger.csv?reason=grant")
    )
    assert content.startswith("\ufeff")
    _, row = csv.reader(io.StringIO(content))
    assert (row[4], row[6], row[8]) == ("'=1+1", "5", '\'@SUM(A1), "张三"')
