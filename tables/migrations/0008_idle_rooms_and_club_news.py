import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0010_newcomers_and_earned_rewards"),
        ("tables", "0007_standings_without_bots"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="opened_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="clubs.member",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="used_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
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
                    ("applicant", "Applicant"),
                    ("newcomers", "Newcomers"),
                    ("club_deleted", "Club Deleted"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="room",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tables.room",
            ),
        ),
    ]
