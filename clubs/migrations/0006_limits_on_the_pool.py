from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from clubs.ledger import guards


def install_guards(apps: Any, schema_editor: Any) -> None:
    guards.install(schema_editor.connection)


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0005_pair_and_tonku"),
    ]

    operations = [
        migrations.CreateModel(
            name="LastSeen",
            fields=[
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="last_seen",
                        serialize=False,
                        to="clubs.member",
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
            options={
                "verbose_name_plural": "last seen",
            },
        ),
        migrations.AddField(
            model_name="adminact",
            name="recipients",
            field=models.ManyToManyField(blank=True, related_name="+", to="clubs.member"),
        ),
        migrations.AddField(
            model_name="club",
            name="daily_limit",
            field=models.PositiveBigIntegerField(default=3000),
        ),
        migrations.AddField(
            model_name="club",
            name="largest_bet",
            field=models.PositiveBigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="club",
            name="most_buy_in",
            field=models.PositiveBigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="club",
            name="saved_rules_only",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tally",
            name="from_bots",
            field=models.BigIntegerField(db_default=0),
        ),
        migrations.AlterField(
            model_name="adminact",
            name="kind",
            field=models.CharField(
                choices=[
                    ("grant", "Granted chips"),
                    ("take_back", "Took back chips"),
                    ("pardon", "Pardoned a quit penalty"),
                    ("give_card", "Gave a luck card"),
                    ("approve", "Approved"),
                    ("remove", "Removed"),
                    ("ban", "Banned"),
                    ("unban", "Lifted a ban"),
                    ("mute", "Muted"),
                    ("unmute", "Unmuted"),
                    ("promote", "Made an admin"),
                    ("demote", "Made a plain member"),
                    ("hand_over", "Handed over the club"),
                    ("settings", "Changed the club's settings"),
                    ("rules", "Changed a room's rules"),
                    ("close_room", "Closed a room"),
                    ("task", "Saved a task"),
                    ("invite", "Made an invite"),
                    ("revoke", "Revoked an invite"),
                    ("season", "Started a new season"),
                    ("decline", "Declined"),
                    ("return_link", "Made a link that gives a membership back"),
                    ("returned", "Gave a membership back"),
                    ("merged", "Joined their two memberships"),
                    ("night", "Arranged a club night"),
                    ("gift", "Gave to each of these members"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="charge",
            name="reason",
            field=models.CharField(
                choices=[
                    ("starting", "Starting chips"),
                    ("grant", "Grant"),
                    ("take_back", "Taken back"),
                    ("relief", "Daily relief"),
                    ("buy_in", "Buy-in"),
                    ("stand_up", "Stood up"),
                    ("play", "Play"),
                    ("fee", "Match fee"),
                    ("penalty", "Quit penalty"),
                    ("pardon", "Pardon"),
                    ("reward", "Task reward"),
                    ("luck", "Luck card"),
                    ("merge", "Wallets joined"),
                    ("returned", "Second starting chips returned"),
                    ("prize", "Club night prize"),
                    ("over_limit", "Over the daily limit"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="transfer",
            name="reason",
            field=models.CharField(
                choices=[
                    ("starting", "Starting chips"),
                    ("grant", "Grant"),
                    ("take_back", "Taken back"),
                    ("relief", "Daily relief"),
                    ("buy_in", "Buy-in"),
                    ("stand_up", "Stood up"),
                    ("play", "Play"),
                    ("fee", "Match fee"),
                    ("penalty", "Quit penalty"),
                    ("pardon", "Pardon"),
                    ("reward", "Task reward"),
                    ("luck", "Luck card"),
                    ("merge", "Wallets joined"),
                    ("returned", "Second starting chips returned"),
                    ("prize", "Club night prize"),
                    ("over_limit", "Over the daily limit"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Debt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("amount", models.PositiveBigIntegerField()),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("starting", "Starting chips"),
                            ("grant", "Grant"),
                            ("take_back", "Taken back"),
                            ("relief", "Daily relief"),
                            ("buy_in", "Buy-in"),
                            ("stand_up", "Stood up"),
                            ("play", "Play"),
                            ("fee", "Match fee"),
                            ("penalty", "Quit penalty"),
                            ("pardon", "Pardon"),
                            ("reward", "Task reward"),
                            ("luck", "Luck card"),
                            ("merge", "Wallets joined"),
                            ("returned", "Second starting chips returned"),
                            ("prize", "Club night prize"),
                            ("over_limit", "Over the daily limit"),
                        ],
                        max_length=10,
                    ),
                ),
                ("key", models.CharField(max_length=80)),
                ("hand_id", models.BigIntegerField(blank=True, null=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="debts",
                        to="clubs.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Draw",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("chips", models.BigIntegerField()),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="draws",
                        to="clubs.member",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("member", "day"), name="one_draw_a_day")
                ],
            },
        ),
        migrations.RunPython(install_guards, migrations.RunPython.noop),
    ]
