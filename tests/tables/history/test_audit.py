import pytest
from django.db.models import F

from clubs.models import Account, Charge
from tables.history.audit import audit
from tables.models import Hand, Room
from tests.support.world import (
    play_hand,
)


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (
            lambda: Account.objects.filter(kind="wallet").update(balance=F("balance") + 1),
            "the ledger gives",
        ),
        (lambda: Charge.objects.update(amount=2), "differ from its record"),
        (
            lambda: Hand.objects.update(
                record=Hand.objects.get().record.replace('"paid":', '"paid":1')
            ),
            "own moves",
        ),
        (
            lambda: Room.objects.update(
                state=Room.objects.get().state.replace('"stack":', '"stack":1')
            ),
            "its seat",
        ),
    ],
)
def test_the_audit_finds_damage(world, damage, named):
    play_hand(world.room(world.ann, world.bob))
    damage()
    assert any(named in fault for fault in audit().faults)
