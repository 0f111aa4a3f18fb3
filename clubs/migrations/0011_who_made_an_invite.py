from typing import Any

from django.db import migrations, models


def find_makers(apps: Any, editor: Any) -> None:
    """The log has a line for each invite, in the same order."""
    clubs = apps.get_model("clubs", "Club").objects.using(editor.connection.alias)
    for club in clubs.all():
        invites, acts = club.invites.order_by("pk"), club.acts.filter(kind="invite").order_by("pk")
        if len(invites) == len(acts):
            for invite, act in zip(invites, acts, strict=True):
                invite.made_by = maker = act.actor.merged_into or act.actor
                invite.revoked |= maker.status != "active" or maker.role == "member"
                invite.save(update_fields=["made_by", "revoked"])


class Migration(migrations.Migration):
    dependencies = [("clubs", "0010_newcomers_and_earned_rewards")]
    operations = [
        migrations.AddField(
            model_name="invite",
            name="made_by",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=models.PROTECT,
                related_name="+",
                to="clubs.member",
            ),
        ),
        migrations.RunPython(find_makers, migrations.RunPython.noop),
    ]
