from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0012_mark_ended_sittings")]
    operations = [
        migrations.AlterField(
            model_name="count", name="key", field=models.CharField(max_length=255)
        )
    ]
