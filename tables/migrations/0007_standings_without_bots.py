import json
from collections import Counter, defaultdict
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations, models
from django.db.models import Max


def _rows(apps: Any, schema_editor: Any, label: str) -> Any:
    return apps.get_model(label).objects.using(schema_editor.connection.alias)


def count_without_bots(apps: Any, schema_editor: Any) -> None:
    """Work a club's tallies out again from its hands, if it has ever had a bot."""
    clubs, hands, tallies = (
        _rows(apps, schema_editor, label) for label in ("clubs.Club", "tables.Hand", "clubs.Tally")
    )
    for club in clubs.filter(members__status="bot", is_deleted=False).distinct():
        zone, members = ZoneInfo(club.time_zone), list(club.members.all())
        people = {
            each.pk: each.merged_into_id or each.pk for each in members if each.status != "bot"
        }
        seasons = list(club.acts.filter(kind="season").values_list("created_at", "amount"))
        totals: dict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
        played = hands.filter(club=club).values_list("ended_at", "record")
        for ended_at, record in played.iterator(chunk_size=500):
            season = max((number for began, number in seasons if began <= ended_at), default=1)
            for member, counts in _counts(json.loads(record), people):
                totals[member, ended_at.astimezone(zone).date(), season].update(counts)
        tallies.filter(member__club=club).delete()
        tallies.bulk_create(
            tallies.model(member_id=member, day=day, season=season, **counts)
            for (member, day, season), counts in totals.items()
        )


def _counts(hand: dict[str, Any], people: dict[int, int]) -> list[tuple[int, dict[str, int]]]:
    if hand["phase"] != "completed" or hand["rules"].get("chips") == "score":
        return []
    seats = {p["seat"]: people[p["member"]] for p in hand["players"] if p["member"] in people}
    counted = []
    for seat, member in seats.items():
        own = [(p["payer"], p["paid"]) for p in hand["payments"] if p["payee"] == seat]
        own += [(p["payee"], -p["paid"]) for p in hand["payments"] if p["payer"] == seat]
        from_people = [chips for other, chips in own if other in seats]
        net = sum(from_people)
        from_bots = sum(chips for _, chips in own) - net
        counts = {"hands": int(bool(from_people)), "wins": int(net > 0), "net": net}
        counted.append((member, counts | {"from_bots": from_bots}))
    return counted


def last_seen_at_the_last_hand(apps: Any, schema_editor: Any) -> None:
    members, parts, seen = (
        _rows(apps, schema_editor, label)
        for label in ("clubs.Member", "tables.Participation", "clubs.LastSeen")
    )
    played_at = dict(parts.values_list("member").annotate(Max("hand__ended_at")))
    seen.all().delete()
    seen.bulk_create(
        seen.model(member_id=member, at=played_at.get(member, joined_at))
        for member, joined_at in members.exclude(status="bot").values_list("pk", "joined_at")
    )


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0006_limits_on_the_pool"),
        ("tables", "0006_default_rules_and_second_tables"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("stood_up", "Stood Up"),
                    ("seat", "Seat"),
                    ("stack", "Stack"),
                    ("over_limit", "Over Limit"),
                    ("debt", "Debt"),
                    ("luck_back", "Luck Back"),
                    ("rules", "Rules"),
                    ("last_chance", "Last Chance"),
                    ("away", "Away"),
                    ("sat_out", "Sat Out"),
                    ("clock", "Clock"),
                    ("slip_cut", "Slip Cut"),
                    ("autoplay", "Autoplay"),
                    ("closing", "Closing"),
                    ("poll", "Poll"),
                    ("host", "Host"),
                    ("locked", "Locked"),
                ],
                max_length=12,
            ),
        ),
        migrations.RunPython(count_without_bots, migrations.RunPython.noop),
        migrations.RunPython(last_seen_at_the_last_hand, migrations.RunPython.noop),
    ]
