from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0009_tell_admins_of_newcomers")]
    operations = [
        migrations.AlterField(
            model_name="room",
            name="opened_by",
            field=models.ForeignKey(on_delete=models.PROTECT, related_name="+", to="clubs.member"),
        ),
    ]
