"""The rooms that were marked as stale are left to chores. Which they were is no longer known."""

from typing import Any

from django.db import migrations
from django.db.models import Q

ALL = 2**63 - 1


def leave_chores(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    chores = apps.get_model("chores", "Chore").objects.using(alias)
    members = apps.get_model("clubs", "Member").objects.using(alias)
    gone = members.filter(Q(user__kind="deleted") | Q(merged_into__isnull=False))
    for club in apps.get_model("clubs", "Club").objects.using(alias):
        if ids := list(gone.filter(club=club).values_list("pk", flat=True)):
            chores.create(kind="rename_in_rooms", arguments=[club.pk, ids], below=ALL)
        if club.is_deleted:
            chores.create(kind="_close_tables", arguments=[club.pk], below=ALL)


class Migration(migrations.Migration):
    dependencies = [("tables", "0018_no_stale_mark"), ("chores", "0001_initial")]

    operations = [migrations.RunPython(leave_chores, migrations.RunPython.noop)]
