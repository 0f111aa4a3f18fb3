from typing import Any

from django.db import migrations
from django.db.models import Count, F, Min, Q, Sum


def number_hands(apps: Any, schema_editor: Any) -> None:
    """From 1 in each sitting. The hand after a void one has its number again."""
    hands = apps.get_model("tables", "Hand").objects.using(schema_editor.connection.alias)
    sittings = hands.values_list("room", "sitting").annotate(
        first=Min("number"), voids=Count("pk", filter=Q(classes=0))
    )
    for room, sitting, first, _ in list(sittings.filter(Q(sitting__gt=1) | Q(voids__gt=0))):
        own = hands.filter(room=room, sitting=sitting)
        voids = own.filter(classes=0).order_by("number").values_list("number", flat=True)
        for skipped, after in enumerate([0, *voids]):
            own.filter(number__gt=after).update(in_sitting=F("number") - (first - 1 + skipped))


def share_crowns(apps: Any, schema_editor: Any) -> None:
    """By play alone. So a sitting is left as it is where a forced quit came off a score."""
    sittings, hands, parts = (
        apps.get_model("tables", name).objects.using(schema_editor.connection.alias)
        for name in ("Sitting", "Hand", "Participation")
    )
    for sitting in list(sittings.exclude(winner=None).select_related("winner")):
        own = hands.filter(room=sitting.room_id, sitting=sitting.number)
        totals = parts.filter(hand__in=own).values_list("member").annotate(total=Sum("net"))
        level = {member for member, total in totals if total == sitting.winnings}
        tied = sorted(level - {sitting.winner_id, sitting.winner.merged_into_id})
        if tied and not own.filter(classes=0, record__regex='"chips": ?"score"').exists():
            sittings.filter(pk=sitting.pk).update(tied=tied)


class Migration(migrations.Migration):
    dependencies = [("tables", "0015_calls_ties_and_hand_numbers")]
    operations = [
        migrations.RunPython(number_hands, migrations.RunPython.noop),
        migrations.RunPython(share_crowns, migrations.RunPython.noop),
    ]
