import json
from typing import Any

from django.db import migrations


def number_namesakes(apps: Any, schema_editor: Any) -> None:
    """Seats and scoreboards hold copies of the members' names."""
    alias = schema_editor.connection.alias
    members = apps.get_model("clubs", "Member").objects.using(alias).filter(namesake__gt=1)
    numbers = dict(members.values_list("pk", "namesake"))
    rooms = apps.get_model("tables", "Room").objects.using(alias)
    for room in rooms.filter(club__in=members.values("club")).iterator():
        table = json.loads(room.state)
        for named in (*(seat["person"] for seat in table["seats"]), *table["scores"]):
            if number := numbers.get(named["member"]):
                named["name"] = named["name"].removesuffix(f" #{number}") + f" #{number}"
        rooms.filter(pk=room.pk).update(state=json.dumps(table))


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_nine_digit_codes"), ("clubs", "0004_number_namesakes")]
    operations = [migrations.RunPython(number_namesakes, migrations.RunPython.noop)]
