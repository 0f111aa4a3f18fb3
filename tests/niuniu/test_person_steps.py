import pytest
from django.apps import apps
from django.db import models
from django.test.utils import isolate_apps

from accounts import actions
from accounts.models import User
from clubs.actions import clubs, members
from clubs.models import AdminAct, Member
from common import steps
from niuniu import person_steps
from tables.actions import chat, rooms
from tests.support.engine import FIXED
from tests.support.world import guest, play_hand

LISTS = [
    (User, person_steps.MERGE_USERS),
    (User, person_steps.ERASE_USER),
    (Member, person_steps.MERGE_MEMBERS),
    (Member, person_steps.ERASE_MEMBER),
]


def columns_to(person, among):
    return {
        f"{model._meta.label}.{field.name}"
        for model in among
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field.related_model is person
    }


@pytest.mark.parametrize(("person", "listed"), LISTS)
def test_every_column_that_points_at_a_person_is_on_each_list_once(person, listed):
    named = [column for step in listed for column in step.columns]
    assert sorted(named) == sorted(columns_to(person, apps.get_models()))


@isolate_apps("clubs")
def test_a_new_models_column_would_be_noticed():
    class Badge(models.Model):
        holder = models.ForeignKey(Member, models.CASCADE, related_name="+")

        class Meta:
            app_label = "clubs"

        def __str__(self):
            return "badge"

    assert columns_to(Member, [Badge]) == {"clubs.Badge.holder"}


def test_after_a_merge_only_the_books_point_at_the_old_membership(world):
    twin = members.join(guest("Twin"), world.club)
    members.moderate(world.owner, AdminAct.Kind.PROMOTE, [twin.pk, world.ann.pk])
    for member in twin, world.ann:
        member.refresh_from_db()
        play_hand(room := world.room(member, world.bob))
        chat.say(room.pk, member.pk, "hello")
        rooms.save_rules(member, member.name, FIXED)
        clubs.make_invite(member)
    actions.absorb_guest(world.ann.user, twin.user)
    old = Member.objects.get(status=Member.Status.MERGED)
    left = {c for c in columns_to(Member, apps.get_models()) if steps.rows_of(old, c).exists()}
    assert "clubs.Account.member" in left
    assert left <= set(person_steps.MERGE_MEMBERS[-1].columns)
