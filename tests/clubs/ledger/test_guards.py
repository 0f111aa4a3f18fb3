import pytest
from django.db import DatabaseError, transaction

from clubs.ledger import books
from clubs.models import Account, Reason, Transfer
from tests.support.world import (
    wallet,
)


def post(world, to_ann, key="new"):
    pool, ann = Account.pool(world.club.pk), Account.wallet(world.ann.pk)
    books.post(world.club.pk, [books.Entry(pool, ann, to_ann, Reason.GRANT, key)])


def overdraw(world):
    pool, ann = Account.pool(world.club.pk), Account.wallet(world.ann.pk)
    books.post(world.club.pk, [books.Entry(ann, pool, 10_001, Reason.FEE, "new")])


@pytest.mark.parametrize(
    "attempt",
    [
        lambda world: Transfer.objects.update(amount=1),
        lambda world: Transfer.objects.all().delete(),
        overdraw,
        lambda world: post(world, -1),
        lambda world: post(world, 1, key=f"starting:{world.ann.pk}"),
    ],
    ids=["update", "delete", "negative balance", "negative amount", "repeated key"],
)
def test_the_database_itself_refuses(world, attempt):
    with pytest.raises(DatabaseError), transaction.atomic():
        attempt(world)
    assert wallet(world.ann) == 10_000
