import datetime

import django.db.models.deletion
from django.db import migrations, models

import common.links
import tables.nights.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0005_pair_and_tonku"),
        ("tables", "0006_default_rules_and_second_tables"),
    ]

    operations = [
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(default=common.links.new_token, max_length=32, unique=True),
                ),
                ("series", models.CharField(default=common.links.new_token, max_length=32)),
                ("name", models.CharField(max_length=30)),
                ("starts_at", models.DateTimeField()),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("weekly", models.BooleanField(default=False)),
                ("stored_rules", models.JSONField()),
                ("rounds", models.PositiveSmallIntegerField()),
                ("prize_chips", models.PositiveBigIntegerField(default=0)),
                ("prize_card", models.CharField(blank=True, max_length=8)),
                ("seed", models.CharField(default=tables.nights.models.new_seed, max_length=32)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("planned", "Planned"),
                            ("playing", "Playing"),
                            ("break", "Break"),
                            ("ended", "Ended"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="planned",
                        max_length=10,
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(default=0)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("extra_time", models.DurationField(default=datetime.timedelta)),
                ("season", models.PositiveIntegerField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="nights",
                        to="clubs.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "room",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="match",
                        to="tables.room",
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="nights.night",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "ordering": ("round", "number"),
                "constraints": [
                    models.UniqueConstraint(fields=("night", "round", "number"), name="drawn_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_coming", models.BooleanField(default=False)),
                ("is_here", models.BooleanField(default=False)),
                ("rounds", models.PositiveSmallIntegerField(default=0)),
                ("points", models.PositiveIntegerField(default=0)),
                ("score", models.BigIntegerField(default=0)),
                ("place", models.PositiveIntegerField(null=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="night_entries",
                        to="clubs.member",
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="nights.night",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "constraints": [
                    models.UniqueConstraint(fields=("night", "member"), name="one_entry")
                ],
            },
        ),
    ]
