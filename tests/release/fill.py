"""Fills an empty installation as a club would. It prints who is who, with their cookies."""

import json
import os
import time
from dataclasses import replace
from datetime import UTC, datetime

import django


def fill():
    from django.contrib.sessions.models import Session
    from django.test import Client

    from accounts import friends
    from accounts.actions import create_without_login
    from accounts.models import User
    from clubs.actions import chips, clubs, luck, members, tasks
    from clubs.models import AdminAct
    from tables.actions import chat, hosting, players, rooms
    from tables.engine.hand import Phase
    from tables.engine.moves import Luck
    from tables.engine.rules import CLASSIC, FOUR, PRESETS
    from tables.models import HandLink
    from tests import world

    def guest(nickname):
        return create_without_login(User.Kind.GUEST, nickname)

    owner = clubs.found(guest("老王"), "老王的俱乐部")
    club = owner.club
    people = {
        "owner": owner,
        "account": members.join(world.person("Ann"), club),
        "guest": members.join(guest("小明"), club),
        "namesake": members.join(guest("小明"), club),
    }
    _, ann, ming, other = people.values()
    members.moderate(owner, AdminAct.Kind.PROMOTE, [ann.pk])
    members.moderate(ann, AdminAct.Kind.BAN, [members.join(guest("Rude"), club).pk])
    clubs.change_settings(owner, {"notice": "周五八点", "luck_cap": 300})
    chips.grant(ann, ming, 250, "Birthday", "1")
    for number, kind in enumerate(("double", "shield", "free")):
        luck.give(owner, ming, kind, None, str(number))
    friends.ask(ann.user, ming.user)
    friends.ask(ming.user, ann.user)
    house_rules = replace(CLASSIC, fee=3, bet_steps=(5, 25), hands=8)
    rooms.save_rules(ann, "周五", house_rules)

    def table(rules, *seated):
        room = rooms.open_room(seated[0], rules)
        for member in seated:
            players.sit(room.pk, member.pk, 1000)
        return room

    for rules in (*PRESETS.values(), house_rules):
        room = table(rules, owner, ann, ming, other)
        if rules is FOUR:
            players.play_luck(room.pk, ming.pk, 1, Luck.DOUBLE)
        world.play_hand(room)
        world.play_hand(room)
        if rules is FOUR:
            world.start_hand(room)
            world.play_until(room, Phase.BET)
            players.force_quit(room.pk, other.pk, 3, 10_000)
        hosting.close(room.pk, owner.pk)
    line = next(line for line in tasks.lines_of(club, ann.pk) if line.is_claimable)
    tasks.claim(ann, line.terms.task_id, line.period)
    world.post_charges(club)

    running = table(replace(PRESETS["bid"], clocks=None), ming, other, ann)
    chat.say(running.pk, other.pk, "大家好")
    world.start_hand(running)
    world.play_until(running, Phase.BET)

    sessions = {}
    for who, member in people.items():
        (client := Client()).force_login(member.user)
        sessions[who] = client.cookies["sessionid"].value
    Session.objects.update(expire_date=datetime(2999, 1, 1, tzinfo=UTC))
    return {
        "made_at": time.time(),
        "club": club.pk,
        "sessions": sessions,
        "password": world.PASSWORD,
        "invite": clubs.make_invite(owner).get_absolute_url(),
        "shared_hand": HandLink.objects.create(hand_id=1, member=ann).get_absolute_url(),
        "running": {"token": running.token, "code": running.code},
    }


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "niuniu.settings"
    django.setup()
    print(json.dumps(fill(), ensure_ascii=False, indent=1))
