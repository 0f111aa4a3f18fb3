from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0006_limits_on_the_pool")]
    operations = [
        migrations.AlterField("club", name, models.PositiveBigIntegerField(default=0))
        for name in ("largest_bet", "most_buy_in")
    ]
