import re
from importlib import import_module

from django.apps import apps
from django.db import connection

from accounts.avatars import ANIMALS
from accounts.models import User
from clubs.actions import clubs
from clubs.models import Invite, Member
from tables.actions import hosting
from tests.support.world import table_of


def test_an_invite_from_someone_who_was_demoted_before_the_upgrade_ends(world):
    for maker in world.owner, world.admin:
        clubs.make_invite(maker)
    Invite.objects.update(made_by=None)
    Member.objects.filter(pk=world.admin.pk).update(role=Member.Role.MEMBER)
    migration = import_module("clubs.migrations.0011_who_made_an_invite")
    migration.find_makers(apps, connection.schema_editor())
    found = [(invite.made_by, invite.is_good) for invite in Invite.objects.order_by("pk")]
    assert found == [(world.owner, True), (world.admin, False)]


def test_those_who_were_there_get_different_animals_at_their_tables_too(world):
    room = world.room(world.ann, world.bob)
    hosting.add_bot(room.pk, world.ann.pk)
    User.objects.update(animal="3fa9")
    room.refresh_from_db()
    room.state = re.sub(r'"avatar": ?"\w+"', '"avatar":"3fa9"', room.state)
    room.save()
    assert {seat.person.avatar for seat in table_of(room).seats} == {"3fa9"}
    migration = import_module("clubs.migrations.0012_deal_out_animals")
    migration.deal_out_animals(apps, connection.schema_editor())
    migration.show_them_at_tables(apps, connection.schema_editor())
    scoreboards = import_module("clubs.migrations.0015_faces_on_scoreboards")
    scoreboards.add_faces(apps, connection.schema_editor())
    faces = {member.pk: member.avatar for member in world.club.members.all()}
    assert len({*faces.values()} & ANIMALS.keys()) == 4
    seated = [seat.person.avatar for seat in table_of(room).seats]
    assert seated == [faces[world.ann.pk], faces[world.bob.pk], "robot"]
    assert [score.avatar for score in table_of(room).scores] == seated
