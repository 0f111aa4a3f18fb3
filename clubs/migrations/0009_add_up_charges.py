from collections import Counter
from typing import Any

from django.db import migrations
from django.db.models import Sum


def add_up(apps: Any, editor: Any) -> None:
    alias, total = editor.connection.alias, apps.get_model("clubs", "ChargeTotal")
    transfers = apps.get_model("clubs", "Transfer").objects.using(alias)
    charged = transfers.filter(reason__in=["fee", "penalty", "pardon"])
    sums = charged.values_list("source__member", "target__member", "reason").annotate(Sum("amount"))
    chips: Counter[tuple[int, str]] = Counter()
    for payer, payee, reason, amount in sums:
        chips[payer or payee, reason] += amount
    total.objects.using(alias).bulk_create(
        total(member_id=member, reason=reason, chips=amount)
        for (member, reason), amount in chips.items()
    )


class Migration(migrations.Migration):
    dependencies = [("clubs", "0008_totals_and_indexes")]
    operations = [migrations.RunPython(add_up, migrations.RunPython.noop)]
