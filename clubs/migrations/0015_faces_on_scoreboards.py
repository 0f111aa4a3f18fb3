import json
from typing import Any

from django.db import migrations

OTHERS = {"bot": "robot", "deleted": "nobody"}


def add_faces(apps: Any, schema_editor: Any) -> None:
    """Scoreboards hold copies of the members' faces, as seats do."""
    alias = schema_editor.connection.alias
    members = apps.get_model("clubs", "Member").objects.using(alias)
    rows = members.values_list("pk", "user__kind", "user__animal")
    faces = {pk: OTHERS.get(kind, animal) for pk, kind, animal in rows}
    rooms = apps.get_model("tables", "Room").objects.using(alias)
    for room_id in list(rooms.filter(state__contains='"member"').values_list("pk", flat=True)):
        table = json.loads(rooms.values_list("state", flat=True).get(pk=room_id))
        for score in (*table.get("scores", ()), *table.get("final", ())):
            score["avatar"] = faces[score["member"]]
            score["is_bot"] = score["avatar"] == OTHERS["bot"]
        rooms.filter(pk=room_id).update(state=json.dumps(table))


class Migration(migrations.Migration):
    dependencies = [("clubs", "0014_standings_in_points")]
    operations = [migrations.RunPython(add_faces, migrations.RunPython.noop)]
