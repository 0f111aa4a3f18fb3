from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0013_photos_and_scores_only"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="tally",
            name="one_tally",
        ),
        migrations.AddField(
            model_name="club",
            name="switched_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="tally",
            name="is_scored",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                fields=("member", "day", "season", "is_scored"), name="one_tally"
            ),
        ),
    ]
