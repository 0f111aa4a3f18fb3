from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_ways_back_in"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="former_names",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="signs_in_as",
            field=models.JSONField(blank=True, editable=False, null=True),
        ),
    ]
