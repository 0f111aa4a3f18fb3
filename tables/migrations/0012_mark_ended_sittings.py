import json
from typing import Any

from django.db import migrations


def has_ended_unmarked(table: dict[str, Any]) -> bool:
    if table["hand"] and table["hand"]["phase"] not in ("completed", "void"):
        return False
    length, played = table["rules"]["hands"], table["played"]
    is_over = (length and played >= length) or (table["closed"] and played)
    return bool(is_over) and table.get("final_sitting") != table["sitting"]


def mark_ended_sittings(apps: Any, schema_editor: Any) -> None:
    """Their rows in the lists of sittings are complete already: see 0005."""
    rooms = apps.get_model("tables", "Room").objects.using(schema_editor.connection.alias)
    for pk in list(rooms.values_list("pk", flat=True)):
        table = json.loads(rooms.values_list("state", flat=True).get(pk=pk))
        if has_ended_unmarked(table):
            table.update(is_last_hand=True, final=table["scores"], final_sitting=table["sitting"])
            rooms.filter(pk=pk).update(state=json.dumps(table))


class Migration(migrations.Migration):
    dependencies = [("tables", "0011_codes_of_digits")]
    operations = [migrations.RunPython(mark_ended_sittings, migrations.RunPython.noop)]
