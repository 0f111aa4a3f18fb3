from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0012_deal_out_animals"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="scores_only",
            field=models.BooleanField(default=False),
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
                    ("photo", "Removed a photo"),
                ],
                max_length=12,
            ),
        ),
    ]
