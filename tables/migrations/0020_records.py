import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0016_totals"),
        ("tables", "0019_chores_for_stale_rooms"),
    ]

    operations = [
        migrations.AddField(
            model_name="hand",
            name="count_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(
                condition=models.Q(("count_at__isnull", False)),
                fields=["room", "sitting", "number", "count_at"],
                name="hands_to_count",
            ),
        ),
        migrations.CreateModel(
            name="Stretch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sitting", models.PositiveIntegerField()),
                ("evening", models.DateField()),
                ("season", models.PositiveIntegerField()),
                ("hands", models.PositiveIntegerField(default=0)),
                ("last_hand_at", models.DateTimeField()),
                ("counts", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="stretches",
                        to="clubs.club",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.room",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["club", "evening", "counts", "hands"], name="days_of_club")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("room", "sitting", "evening"), name="one_stretch"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hands", models.PositiveIntegerField(default=0)),
                ("score", models.BigIntegerField(default=0)),
                ("net", models.BigIntegerField(default=0)),
                ("versus", models.JSONField(default=dict)),
                ("great_hands", models.PositiveIntegerField(default=0)),
                ("has_won", models.BooleanField(default=False)),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to="clubs.member",
                    ),
                ),
                (
                    "stretch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="tables.stretch",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("member", "stretch"), name="one_result")
                ],
            },
        ),
        migrations.CreateModel(
            name="GreatHand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("evening", models.DateField()),
                ("rarity", models.PositiveSmallIntegerField()),
                ("net", models.BigIntegerField()),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="great_hands",
                        to="clubs.club",
                    ),
                ),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.hand",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="great_hands",
                        to="clubs.member",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["member", "rarity", "net"], name="great_hands_of_member"),
                    models.Index(
                        fields=["club", "rarity", "net", "evening"], name="great_hands_of_club"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Rivalry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sittings", models.IntegerField()),
                ("ahead", models.IntegerField()),
                ("behind", models.IntegerField()),
                ("net", models.BigIntegerField()),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rivalries",
                        to="clubs.member",
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="clubs.member",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("member", "other"), name="one_rivalry")
                ],
            },
        ),
    ]
