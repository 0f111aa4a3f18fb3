import json
from collections import Counter, defaultdict
from typing import Any

from django.db import migrations

ANIMALS = (
    "ox", "tiger", "rabbit", "dragon", "monkey", "dog",
    "pig", "rat", "horse", "rooster", "goat", "snake",
)  # fmt: skip
OTHERS = {"bot": "robot", "deleted": "nobody"}


def deal_out_animals(apps: Any, schema_editor: Any) -> None:
    """In the order of signing up, each gets the animal that is rarest in their clubs."""
    alias = schema_editor.connection.alias
    users = apps.get_model("accounts", "User").objects.using(alias)
    members = apps.get_model("clubs", "Member").objects.using(alias)
    clubs_of = defaultdict(list)
    present = members.filter(status__in=["active", "pending"])
    for user_id, club_id in present.values_list("user", "club"):
        clubs_of[user_id].append(club_id)
    worn: Counter[tuple[int, str]] = Counter()
    for user_id in list(users.exclude(kind__in=OTHERS).order_by("pk").values_list("pk", flat=True)):
        turn = user_id % len(ANIMALS)
        wear = {
            animal: sum(worn[club_id, animal] for club_id in clubs_of[user_id])
            for animal in ANIMALS[turn:] + ANIMALS[:turn]
        }
        animal = min(wear, key=wear.__getitem__)
        worn.update((club_id, animal) for club_id in clubs_of[user_id])
        users.filter(pk=user_id).update(animal=animal)
    users.filter(kind__in=OTHERS).update(animal="")


def show_them_at_tables(apps: Any, schema_editor: Any) -> None:
    """Seats hold copies of the members' faces."""
    alias = schema_editor.connection.alias
    members = apps.get_model("clubs", "Member").objects.using(alias)
    rows = members.values_list("pk", "user__kind", "user__animal")
    faces = {pk: OTHERS.get(kind, animal) for pk, kind, animal in rows}
    rooms = apps.get_model("tables", "Room").objects.using(alias)
    for room_id in list(rooms.filter(state__contains='"avatar"').values_list("pk", flat=True)):
        table = json.loads(rooms.values_list("state", flat=True).get(pk=room_id))
        for seat in (*table.get("seats", ()), *table.get("departed", ())):
            seat["person"]["avatar"] = faces[seat["person"]["member"]]
        rooms.filter(pk=room_id).update(state=json.dumps(table))


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0011_who_made_an_invite"),
        ("accounts", "0004_animals_and_photos"),
        ("tables", "0014_stale_rooms"),
    ]
    operations = [
        migrations.RunPython(deal_out_animals, migrations.RunPython.noop),
        migrations.RunPython(show_them_at_tables, migrations.RunPython.noop),
    ]
