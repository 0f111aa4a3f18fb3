from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("once", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="answer",
            name="language",
            field=models.CharField(default="en", max_length=8),
        ),
    ]
