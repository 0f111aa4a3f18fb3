import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_former_names_and_devices")]
    operations = [
        migrations.RenameField("user", "avatar", "animal"),
        migrations.AddField("user", "chose_animal", models.BooleanField(default=False)),
        migrations.AddField(
            "user", "photo_key", models.CharField(blank=True, editable=False, max_length=32)
        ),
        migrations.CreateModel(
            name="Photo",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("jpeg", models.BinaryField()),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
