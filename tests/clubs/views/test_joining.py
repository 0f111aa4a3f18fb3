import re

import pytest
from django.contrib.sessions.models import Session

from clubs.actions import clubs, members
from clubs.models import AdminAct, Member
from tables.actions import hosting, rooms
from tables.engine.rules.house import CLASSIC
from tables.models import Notice, Room
from tables.nights import plans
from tests.support.client import Client
from tests.support.clubs import status_after_joining
from tests.support.nights import plan_night
from tests.support.pages import Browser
from tests.support.sockets import words
from tests.support.world import guest, wallet

Act = AdminAct.Kind


def test_a_plain_members_room_lets_nobody_in_and_they_are_told_so(world):
    ann, stranger = Browser(world.ann), Browser()
    assert "It opens in Friday, for that club's members." in ann.open("/").text
    table = ann.fill("/", "preset")
    assert table.text.count("This room is for the members of Friday.") == 2
    room = Room.objects.get()
    door = stranger.fill("/", "code", code=room.code)
    assert "You can ask its admins" in door.text
    assert "has to approve you" in stranger.send(door.form(), nickname="Stranger").text
    for page in "", "members/", "hands/", "hands.csv", "log/":
        assert stranger.get(f"/clubs/{world.club.pk}/{page}").status_code == 404
    assert status_after_joining(f"{table.url}tv/", "Television") == "pending"


def test_that_member_is_one_tap_from_a_room_in_a_club_of_their_own(world):
    ann = Browser(world.ann)
    own = ann.send(ann.fill("/", "preset", preset="classic").form("own_club"))
    room = Room.objects.latest("pk")
    assert (room.club.name, room.table.rules, own.url) == (
        "Ann's club",
        CLASSIC,
        f"/r/{room.token}/",
    )
    assert status_after_joining(own.url) == "active"
    assert "It opens in Ann&#39;s club, and its link lets your friends in." in ann.open("/").text


def test_a_link_lets_people_in_while_whoever_opened_the_room_may_bring_them(world):
    admins, anns = world.room(world.admin, world.ann), world.room(world.ann)
    hosting.pass_host(admins.pk, world.admin.pk, world.ann.pk)
    second = rooms.second_table(admins, world.bob)
    members.leave(world.ann)  # The owner becomes the host of her rooms.

    def statuses(round_):
        each = enumerate((admins, anns, second))
        return [status_after_joining(room.get_absolute_url(), f"{round_}{n}") for n, room in each]

    assert statuses("A") == ["active", "pending", "pending"]
    members.moderate(world.owner, Act.DEMOTE, [world.admin.pk])
    assert statuses("B") == ["pending"] * 3
    world.set(members_bring_people=True)
    assert statuses("C") == ["active", "pending", "active"]


def test_admins_hear_of_an_applicant_on_any_page_until_one_has_answered(world):
    status_after_joining(world.room(world.ann).get_absolute_url(), "Grandma")

    def are_told():
        people = world.owner, world.admin, world.ann
        return ["Grandma asks to join" in Browser(each).open("/friends/").text for each in people]

    assert are_told() == [True, True, False]
    members.moderate(world.admin, Act.APPROVE, [Member.objects.latest("pk").pk])
    assert are_told() == [False] * 3


def test_someone_who_was_removed_at_a_table_is_told_at_its_door(world):
    room = world.room(world.ann)
    members.moderate(world.owner, Act.REMOVE, [world.ann.pk])
    assert "You are no longer a member" in Browser(world.ann).open(room.get_absolute_url()).text


def test_an_admin_at_a_table_lets_an_applicant_in_with_one_tap(live_world, sockets):
    admin = sockets(live_world.room(live_world.ann), live_world.admin)
    asking = members.join(guest("Grandma"), live_world.club, asks=True)
    admin.until(lambda: "Grandma asks to join" in admin.html["notices"])
    assert f'{{"type":"approve","target":{asking.pk}}}' in admin.html["notices"]
    assert admin.ask("approve", target=asking.pk)["text"] == "They are in the club now."
    admin.until(lambda: not admin.html["notices"].strip())
    assert admin.ask("approve", target=asking.pk)["text"] == "That person is no longer waiting."


def test_a_declined_applicant_is_told_and_may_ask_again(world):
    world.set(needs_approval=True)
    applicant, link = Browser(), world.room().get_absolute_url()
    applicant.fill(link, nickname="Mei")
    member = applicant.user.memberships.get()
    pending = f"/clubs/{world.club.pk}/members/?status=pending"
    Browser(world.admin).fill(pending, "member", ("act", "decline"), member=member.pk)
    assert all("has declined" in applicant.open(url).text for url in ("/", link))
    assert "approve you first" in applicant.fill(link).text
    assert members.moderate(world.admin, AdminAct.Kind.APPROVE, [member.pk]) == 1


def test_a_links_preview_names_no_club_and_no_person(world):
    for each in world.room(), clubs.make_invite(world.owner):
        head = Client().get(each.get_absolute_url()).text.partition("</head>")[0]
        assert '"og:image" content="http://testserver/static/icon-512.png"' in head
        assert not any(private in head for private in ("Friday", "Owner"))


@pytest.mark.parametrize("signup", ["open", "invite"])
def test_opening_a_link_stores_nothing_and_still_lets_one_sign_up(world, client, settings, signup):
    settings.SIGNUP = signup
    client.get(world.room().get_absolute_url())
    assert not Session.objects.exists()
    form = {"username": "new", "password1": "correct horse"}
    assert client.post("/accounts/signup/", form).status_code == 302


def test_someone_who_has_asked_to_join_can_still_use_an_invite(world):
    asking = members.join(guest("Grandma"), world.club, asks=True)
    browser, invite = Browser(asking), clubs.make_invite(world.admin).get_absolute_url()
    world.set(needs_approval=True)
    assert "has to approve you" in browser.open(invite).text
    world.set(needs_approval=False)
    assert browser.fill(invite).url == world.club.get_absolute_url()
    assert wallet(asking) == 10_000
    assert not Notice.objects.filter(kind=Notice.Kind.APPLICANT).exists()


def test_an_invitation_says_who_what_how_many_and_no_money_and_its_preview_names_nobody(world):
    room, night = world.room(world.admin, world.ann, rules=CLASSIC), plan_night(world.owner)
    hosting.add_bot(room.pk, world.admin.pk)
    plans.answer(world.ann, night, is_coming=True)
    links = [each.get_absolute_url() for each in (room, clubs.make_invite(world.admin), night)]
    doors = [
        ("Admin invites you to play Classic", "Already at the table: 2"),
        ("Admin invites you to join Friday", "Members so far: 4"),
        (f"Friday invites you to a night of Niu Niu {night}", "Coming: 1"),
    ]
    for link, said in zip(links, doors, strict=True):
        head, body = Browser().open(link).text.split("</head>")
        assert [each for each in (*said, "no money") if each not in words(body)] == []
        assert "Ann" not in body
        assert [name for name in ("Admin", "Friday", str(night)) if name in head] == []
    sources = f"{links[0]}friends/", f"/clubs/{world.club.pk}/invites/", links[2]
    for link, source, count in zip(links, sources, (2, 4, 1), strict=True):
        page = Browser(world.admin).open(source).text
        message = re.search(r'(?s)"Invitation">(.*?)</textarea>', page)[1]
        assert re.fullmatch(f"Admin invites you .*: {count}.\n.*No money .*\n.*{link}", message)
