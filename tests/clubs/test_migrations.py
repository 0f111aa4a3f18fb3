from importlib import import_module

from django.apps import apps
from django.db import connection

from clubs.actions import clubs
from clubs.models import Invite, Member


def test_an_invite_from_someone_who_was_demoted_before_the_upgrade_ends(world):
    for maker in world.owner, world.admin:
        clubs.make_invite(maker)
    Invite.objects.update(made_by=None)
    Member.objects.filter(pk=world.admin.pk).update(role=Member.Role.MEMBER)
    migration = import_module("clubs.migrations.0011_who_made_an_invite")
    migration.find_makers(apps, connection.schema_editor())
    found = [(invite.made_by, invite.is_good) for invite in Invite.objects.order_by("pk")]
    assert found == [(world.owner, True), (world.admin, False)]
