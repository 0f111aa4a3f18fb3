from itertools import count
from typing import Any

from django.db import migrations

from common.text import as_drawn


def number_namesakes(apps: Any, schema_editor: Any) -> None:
    members = apps.get_model("clubs", "Member").objects.using(schema_editor.connection.alias)
    taken: set[tuple[int, str]] = set()
    for member in members.select_related("user").order_by("pk"):
        user = member.user
        name = "Former player" if user.kind == "deleted" else user.nickname or user.username[:16]
        for namesake in count(1):
            key = as_drawn(name)[:80] + (f"#{namesake}" if namesake > 1 else "")
            if (member.club_id, key) not in taken:
                break
        taken.add((member.club_id, key))
        members.filter(pk=member.pk).update(namesake=namesake, name_key=key)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_names_and_merges"), ("accounts", "0002_ways_back_in")]
    operations = [migrations.RunPython(number_namesakes, migrations.RunPython.noop)]
