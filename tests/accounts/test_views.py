import re

import pytest

from accounts import actions, friends
from accounts.models import Friendship, User
from clubs.actions import clubs
from tables.actions import chat
from tables.history.exports import json_lines
from tables.models import ChatLine, Hand, Room
from tests.support.client import Client
from tests.support.world import PASSWORD, assert_clean_audit, client_of, play_hand, wallet

pytestmark = pytest.mark.django_db


def sign_up(username, client=None):
    return (client or Client()).post(
        "/accounts/signup/", {"username": username, "password1": PASSWORD}
    )


def signs_in(username, password=PASSWORD):
    return (
        Client().post("/accounts/login/", {"login": username, "password": password}).status_code
        == 302
    )


def test_a_chinese_name_signs_up_and_in_with_no_mail():
    assert sign_up("张三").status_code == 302
    assert signs_in("张三")


def test_names_that_look_alike_are_one_account():
    sign_up("Abc")
    assert "already exists" in sign_up("Ａｂｃ").text
    assert signs_in("ＡＢＣ")
    assert User.objects.get().name == "Abc"


def test_a_guest_makes_an_account_and_keeps_everything(world, client):
    room = world.room(world.admin)
    client.post(room.get_absolute_url(), {"nickname": "小明"})
    member = world.club.members.get(user__nickname="小明")
    assert (
        "already exists" in client.post("/me/keep/", {"username": "ANN", "password": PASSWORD}).text
    )
    client.post("/me/keep/", {"username": "Ming", "password": PASSWORD})
    member.refresh_from_db()
    assert (member.user.username, member.user.is_guest, wallet(member)) == ("ming", False, 10_000)
    assert client.get(world.club.get_absolute_url()).status_code == 200
    assert signs_in("ming")


def test_invite_mode_closes_sign_up_to_all_but_those_with_a_link(world, settings, client):
    settings.SIGNUP = "invite"
    assert "by invitation" in sign_up("eve", client).text
    assert client.post("/rooms/new/", {"nickname": "Eve"}).status_code == 403
    client.get(clubs.make_invite(world.owner).get_absolute_url())
    assert sign_up("eve", client).status_code == 302


def test_a_password_is_reset_by_mail_once(world, mailoutbox, client):
    client_of(world.ann).post(
        "/me/", {"nickname": "Ann", "avatar": "a1", "email": "Ann@example.org"}
    )
    client.post("/accounts/password/reset/", {"email": "ann@example.org"})
    link = re.search(r"/accounts/password/reset/key/\S+", mailoutbox[0].body)[0]
    client.post(client.get(link).url, {"password1": "another horse", "password2": "another horse"})
    assert signs_in("ann", "another horse")
    assert "has been used" in Client().get(link, follow=True).text


def test_guessing_a_password_is_rate_limited(world):
    for _ in range(10):
        assert not signs_in("ann", "wrong")
    assert not signs_in("ann")


def test_the_admins_own_login_form_is_no_way_round_that_limit(world):
    guess = {"username": "owner", "password": PASSWORD}
    assert Client().post("/admin/login/", guess).url.startswith("/accounts/login/")
    assert client_of(world.ann).post("/admin/login/", guess).status_code == 403


def test_thirty_people_on_one_address_can_all_join_but_not_hundreds(world, time_machine):
    time_machine.move_to("2030-01-01 00:00:01+00:00", tick=False)
    link = world.room().get_absolute_url()
    answers = [Client().post(link, {"nickname": f"Guest {n}"}) for n in range(121)]
    assert {answer.status_code for answer in answers[:120]} == {302}
    assert "Too many tries" in answers[120].text
    assert {sign_up(f"user{n}").status_code for n in range(30)} == {302}


def test_a_new_nickname_shows_at_the_table(world):
    room = world.room(world.ann)
    client_of(world.ann).post("/me/", {"nickname": "安妮", "avatar": "a1", "language": "zh-hant"})
    assert Room.objects.get(pk=room.pk).table.seats[0].person.name == "安妮"
    assert 'lang="zh-hant"' in client_of(world.ann).get("/").text


def test_deleting_an_account_anonymises_its_hands_and_keeps_the_ledger(world):
    actions.update_profile(world.bob.user, nickname="Roberto")
    room = world.room(world.bob, world.ann)
    play_hand(room)
    chat.say(room.pk, world.bob.pk, "hello")
    client = client_of(world.bob)
    assert "not your password" in client.post("/me/delete/", {"password": "no"}).text
    client.post("/me/delete/", {"password": PASSWORD})
    exported = "".join(json_lines(Hand.objects.all()))
    assert "Former player" in exported
    assert (
        "Roberto"
        not in exported
        + Room.objects.get().state
        + client_of(world.ann).get(room.get_absolute_url()).text
    )
    assert not ChatLine.objects.exists()
    assert not signs_in("bob")
    assert_clean_audit()


def test_an_owner_must_hand_over_before_deleting_their_account(world):
    assert "Hand it over" in client_of(world.owner).post("/me/delete/", {"password": PASSWORD}).text
    assert signs_in("owner")


def test_a_lone_owners_rooms_close_with_their_account(client):
    client.post("/rooms/new/", {"nickname": "Solo"})
    client.post("/me/delete/", {"confirm": "1"})
    room = Room.objects.get()
    assert (room.is_closed, room.club.name) == (True, "—")


def test_friends_are_asked_accepted_invited_and_removed(world):
    ann, bob, room = client_of(world.ann), client_of(world.bob), world.room(world.ann)
    invite = f"{room.get_absolute_url()}invite/", {"friend": world.bob.user_id}
    friends.ask(world.ann.user, world.bob.user)
    answer = f"/friends/{Friendship.objects.get().pk}/"
    ann.post(answer, {"accept": 1})
    assert ann.post(*invite).status_code == 400
    bob.post(answer, {"accept": 1})
    ann.post(*invite)
    assert "Ann invites you" in bob.get("/").text
    bob.post(answer)
    assert friends.friends_of(world.ann.user) == []


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("zh-CN", "zh-hans"),
        ("zh", "zh-hans"),
        ("zh-TW", "zh-hant"),
        ("zh-HK,en;q=0.5", "zh-hant"),
        ("fr", "en"),
    ],
)
def test_the_language_is_chosen_from_the_browser(client, header, language):
    assert f'<html lang="{language}">' in client.get("/", headers={"Accept-Language": header}).text
