"""A club in which every name is as long as its form allows."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts import friends
from accounts.forms import GuestForm
from accounts.models import User
from accounts.signin import codes
from clubs.actions import clubs, members, returns
from clubs.forms import NewClubForm
from clubs.ledger import chips
from clubs.models import AdminAct, Task
from clubs.task_form import TaskForm
from tables.actions import hosting, players, rooms
from tables.models import HandLink
from tables.nights import plans
from tables.nights.forms import NightForm
from tables.rules_form import RulesForm
from tests.support.engine import FIXED
from tests.support.nights import begin_night, plan_night, whole_night
from tests.support.world import guest, play_hand

OTHER_SCRIPTS = "﷽", "囍", "ฌ", "🀄"


@transaction.atomic
def fill(letter):
    """Returns where to begin, as its owner and as a visitor."""

    def longest(form, field="name", of=letter):
        return of * form.base_fields[field].max_length

    nickname, words = longest(GuestForm, "nickname"), letter * 200
    user = User.objects.create(username=letter * 150, nickname=nickname)
    owner = clubs.found(user, longest(NewClubForm))
    club = owner.club
    clubs.change_settings(owner, {"notice": letter * 500})
    names = nickname, *(longest(GuestForm, "nickname", each) for each in OTHER_SCRIPTS)
    namesake, *others = (members.join(guest(name), club) for name in names)
    rules = replace(FIXED, players=6, hands=1, clocks=None)
    rooms.switch_default(owner, rooms.save_rules(owner, longest(RulesForm), rules), on=True)
    title = longest(TaskForm, "title")
    Task.objects.create(club=club, kind="daily", goal="play", title=title, reward_chips=1000)
    room, unnamed = rooms.open_room(owner, rules, longest(RulesForm)), rooms.open_room(namesake)
    for member in namesake, owner, *others:
        players.sit(room.pk, member.pk, 1000)
    play_hand(room)
    hosting.pass_host(room.pk, owner.pk, namesake.pk)
    chips.grant(owner, namesake, 1_000_000, words)
    members.moderate(owner, AdminAct.Kind.MUTE, [others[0].pk])
    for asker, asked in (owner, namesake), (namesake, owner), (others[0], owner):
        friends.ask(asker.user, asked.user)
    rooms.invite_friend(unnamed, namesake.user, user.pk)
    plan = {"name": longest(NightForm), "rounds": 1, "prize_chips": 1000}
    over = whole_night(plan_night(owner, **plan), owner, namesake, others[0])
    begin_night(playing := plan_night(owner, **plan), *others)
    coming = plan_night(owner, starts_at=timezone.now() + timedelta(days=1), **plan)
    plans.answer(namesake, coming, is_coming=True)
    (client := Client()).force_login(user)
    doors = room, coming, clubs.make_invite(owner), returns.make_link(owner, namesake)
    shared = HandLink.objects.create(hand=room.hands.get(), member=owner)
    link, nights = room.get_absolute_url(), [n.get_absolute_url() for n in (over, playing, coming)]
    return {
        "session": client.cookies["sessionid"].value,
        "member": ["/", *nights, f"{link}rules/", f"{link}how-to-play/"],
        "visitor": [e.get_absolute_url() for e in (*doors, shared, codes.make(user, ""))],
    }
