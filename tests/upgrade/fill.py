"""Fills an empty installation as a club would. It prints who is who, with their cookies.

It runs under the release that is being pinned, and so uses that release's Python names.
"""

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
    from accounts.actions import absorb_guest, create_without_login
    from accounts.models import User
    from clubs.actions import clubs, members
    from clubs.ledger import chips
    from clubs.models import AdminAct
    from clubs.rewards import luck, tasks
    from tables.actions import chat, hosting, players, rooms
    from tables.engine.hand.moves import Luck
    from tables.engine.hand.state import Phase
    from tables.engine.rules.house import CLASSIC, FOUR, PARTY, PRESETS
    from tables.models import HandLink
    from tables.nights import rounds
    from tests.support import nights, world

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
    chips.grant(ann, ming, 250, "Birthday")
    for kind in "double", "shield", "free":
        luck.give(owner, ming, kind, None)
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

    twin = members.join(guest("小明的旧手机"), club)
    world.play_hand(room := table(FOUR, twin, owner))
    hosting.close(room.pk, owner.pk)
    absorb_guest(ann.user, twin.user)
    ann = people["account"] = club.members.get(user=ann.user)

    finished = nights.plan_night(owner, name="冬至", rounds=1, prize_chips=500)
    for room in nights.begin_night(finished, owner, ann, ming):
        world.play_hand(room)
    rounds.advance(finished.pk)
    under_way = nights.plan_night(owner, name="除夕", rounds=1, hands=2)
    (drawn,) = nights.begin_night(under_way, owner, ming)
    world.play_hand(drawn)

    scored = table(replace(PARTY, clocks=None), owner, ann, other)
    world.play_hand(scored)
    world.start_hand(scored)
    line = next(line for line in tasks.lines_of(club, ann.pk) if line.is_claimable)
    tasks.claim(ann, line.terms.task_id, line.period)
    world.post_charges(club)

    running = table(replace(PRESETS["bid"], clocks=None), ming, other, ann)
    chat.say(running.pk, other.pk, "大家好")
    world.start_hand(running)
    world.play_until(running, Phase.BET)

    sessions, cookies = {}, {}
    for who, member in people.items():
        (client := Client(headers={"host": "localhost"})).force_login(member.user)
        client.get("/")
        sessions[who] = client.cookies["sessionid"].value
        cookies[who] = {name: c.value for name, c in client.cookies.items() if "niuniu" in name}
    Session.objects.update(expire_date=datetime(2999, 1, 1, tzinfo=UTC))
    return {
        "made_at": time.time(),
        "club": club.pk,
        "sessions": sessions,
        "cookies": cookies,
        "password": world.PASSWORD,
        "invite": clubs.make_invite(owner).get_absolute_url(),
        "shared_hand": HandLink.objects.create(hand_id=1, member=ann).get_absolute_url(),
        "running": {"token": running.token, "code": running.code},
        "rooms": {"scored": scored.token, "drawn": drawn.token},
        "nights": {"finished": finished.token, "under_way": under_way.token},
    }


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "niuniu.settings"
    django.setup()
    print(json.dumps(fill(), ensure_ascii=False, indent=1))
