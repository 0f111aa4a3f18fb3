import secrets
from typing import Any

from django.db import migrations


def replace_lettered_codes(apps: Any, schema_editor: Any) -> None:
    rooms = apps.get_model("tables", "Room").objects.using(schema_editor.connection.alias)
    codes = dict(rooms.exclude(code=None).values_list("pk", "code"))
    for pk in [pk for pk, code in codes.items() if len(code) != 9]:
        while rooms.filter(code=(code := f"{secrets.randbelow(10**9):09}")).exists():
            pass
        rooms.filter(pk=pk).update(code=code)


class Migration(migrations.Migration):
    dependencies = [("tables", "0010_every_room_has_an_opener")]
    operations = [migrations.RunPython(replace_lettered_codes, migrations.RunPython.noop)]
