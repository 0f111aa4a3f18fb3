"""Rooms learn who opened them and when they were last used, and admins hear of the new rule."""

import json
import re
from typing import Any

from django.db import migrations
from django.db.models import Max


def _rows(apps: Any, editor: Any, label: str) -> Any:
    return apps.get_model(label).objects.using(editor.connection.alias)


def date_rooms(apps: Any, editor: Any) -> None:
    """A hand that is under way counts as use, so an upgrade never plays it out."""
    rooms, transfers = _rows(apps, editor, "tables.Room"), _rows(apps, editor, "clubs.Transfer")
    for room in rooms.annotate(played_at=Max("hands__ended_at")).iterator():
        table = json.loads(room.state)
        stacks = [f"stack:{seat['person']['member']}:{room.pk}" for seat in table["seats"]]
        sat_at = transfers.filter(target__in=stacks).aggregate(at=Max("created_at"))["at"]
        if not table["hand"] or table["hand"]["phase"] in ("completed", "void"):
            room.used_at = max(filter(None, (room.created_at, room.played_at, sat_at)))
        rooms.filter(pk=room.pk).update(opened_by=room.host_id, used_at=room.used_at)


def tell_admins(apps: Any, editor: Any) -> None:
    members, notices = _rows(apps, editor, "clubs.Member"), _rows(apps, editor, "tables.Notice")
    for admin in members.filter(status="active").exclude(role="member"):
        notices.create(member=admin, kind="newcomers")


def find_former_names(apps: Any, editor: Any) -> None:
    """The scoreboards of old rooms are the only record of what people were called before."""
    people = _rows(apps, editor, "accounts.User").filter(kind__in=["account", "guest"])
    members, names = _rows(apps, editor, "clubs.Member"), dict[int, set[str]]()
    for state in _rows(apps, editor, "tables.Room").values_list("state", flat=True).iterator():
        table = json.loads(state)
        for score in *table["scores"], *table.get("final", ()):
            names.setdefault(score["member"], set()).add(re.sub(r" #\d+$", "", score["name"]))
    for member in members.filter(user__in=people).select_related("user").iterator():
        if earlier := names.get(member.pk, set()) - {member.user.nickname}:
            user = people.get(pk=member.user_id)
            user.former_names = sorted(earlier.union(user.former_names))
            user.save(update_fields=["former_names"])


def mend_members(apps: Any, editor: Any) -> None:
    members = _rows(apps, editor, "clubs.Member")
    members.filter(role="owner").update(muted=False)
    members.filter(status="merged").update(name_key="")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_former_names_and_devices"),
        ("tables", "0008_idle_rooms_and_club_news"),
    ]
    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (date_rooms, tell_admins, find_former_names, mend_members)
    ]
