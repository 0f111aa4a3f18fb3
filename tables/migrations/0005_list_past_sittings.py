import json
from typing import Any

from django.db import migrations
from django.db.models import Count, Min, Q, Sum


def list_past_sittings(apps: Any, schema_editor: Any) -> None:
    rooms, hands, parts, sittings = (
        apps.get_model("tables", name).objects.using(schema_editor.connection.alias)
        for name in ("Room", "Hand", "Participation", "Sitting")
    )
    for room in rooms.iterator():
        table = json.loads(room.state)
        found = hands.filter(room=room).values("sitting").order_by("sitting")
        for row in found.annotate(
            began=Min("ended_at"), hands=Count("pk", filter=Q(classes__gt=0))
        ):
            number, ending = row["sitting"], {}
            length = table["rules"]["hands"]
            if table["closed"] or number < table["sitting"] or (length and row["hands"] >= length):
                theirs = parts.filter(hand__room=room, hand__sitting=number, net__isnull=False)
                best = theirs.values("member").annotate(won=Sum("net")).order_by("-won")[:1]
                ending = {"hands": row["hands"]}
                if best and best[0]["won"] > 0:
                    ending |= {"winner_id": best[0]["member"], "winnings": best[0]["won"]}
            sittings.create(
                club_id=room.club_id, room=room, number=number, began_at=row["began"], **ending
            )
        if table["hand"]:  # Its first hand may still be running.
            sittings.get_or_create(club_id=room.club_id, room=room, number=table["sitting"])


class Migration(migrations.Migration):
    dependencies = [("tables", "0004_notices_and_sittings")]
    operations = [migrations.RunPython(list_past_sittings, migrations.RunPython.noop)]
