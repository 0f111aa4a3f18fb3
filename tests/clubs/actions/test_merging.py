"""A person stays who they are: on another device, without their cookie, and with an account."""

import re

import pytest

from accounts import cookies, friends
from accounts.models import User
from clubs import standings
from clubs.actions import clubs, members, returns
from clubs.ledger import books, chips
from clubs.models import AdminAct, Member, Progress, Task
from clubs.rewards import luck, tasks
from common.errors import Refused
from niuniu.ops import sign_in_links
from tables.actions import chat
from tables.history.statistics import statistics
from tests.support.pages import Browser
from tests.support.world import (
    BULL_5,
    BULL_8,
    PASSWORD,
    assert_clean_audit,
    guest,
    person,
    play_hand,
    play_until,
    post_charges,
    start_hand,
    table_of,
    wallet,
)

Act = AdminAct.Kind


@pytest.fixture
def mei(world, rig):
    """A guest who has lost a hand of 30 and its fee to Bob, and is still at that table."""
    rig(BULL_8, BULL_5)
    member = members.join(guest("Mei"), world.club)
    member.room = world.room(world.bob, member)
    play_hand(member.room)
    post_charges(world.club)
    return member


def get_code(browser):
    page = browser.fill("/me/another-device/")
    return re.search(r'id="sign-in-code">([0-9 ]{14})<', page.text)[1]


def sign_in(browser, username):
    """As the same person as the guest who is signed in there."""
    typed = {"login": username, "password": PASSWORD, "same_person": browser.user.pk}
    return browser.fill("/accounts/login/", **typed)


def membership(browser, club):
    return club.members.get(user=browser.user)


def test_a_code_signs_a_guest_in_elsewhere_once_and_leads_on_to_the_room(mei):
    here, there, link = Browser(mei), Browser(), mei.room.get_absolute_url()
    code = get_code(here)
    (way_back,) = {each for each in there.open(link).links if "played-before" in each}
    wide = "".join(chr(ord(digit) + 0xFEE0) if digit != " " else "-" for digit in code)
    assert there.fill(way_back, code=wide).url == link
    assert here.user == there.user == mei.user
    assert "has been used" in Browser().fill("/played-before/", code=code).text


def test_opening_a_codes_link_uses_nothing_until_it_is_confirmed(world):
    link = f"/d/{get_code(Browser(world.ann)).replace(' ', '')}/"
    assert "Continue as Ann" in (previewer := Browser()).open(link).text
    (there := Browser()).fill(link)
    assert (previewer.user.is_authenticated, there.user) == (False, world.ann.user)


def test_a_code_expires_and_cannot_be_guessed(world, time_machine):
    time_machine.move_to("2030-01-01 00:00:01+00:00", tick=False)
    here, there = Browser(world.ann), Browser()
    code = get_code(here)
    time_machine.shift(600)
    assert "has expired" in there.fill("/played-before/", code=code).text
    code = get_code(here)
    assert "not the room code" in there.fill("/played-before/", code="123 456 789").text
    assert {there.get(f"/d/{n:012}/").status_code for n in range(19)} == {400}
    assert "Too many tries" in there.fill("/played-before/", code=code).text
    assert not there.user.is_authenticated


def test_every_device_of_a_guest_stays_signed_in_until_their_new_password_changes(mei):
    here, there = Browser(mei), Browser(mei)
    here.fill("/me/keep/", username="mei", password=PASSWORD)
    assert here.user == there.user == mei.user
    new = dict.fromkeys(("password1", "password2"), "another horse")
    here.fill("/accounts/password/change/", oldpassword=PASSWORD, **new)
    assert (here.user, there.user.is_authenticated) == (mei.user, False)


def test_an_admins_link_gives_back_one_club_once_and_is_in_the_log(world, mei):
    elsewhere = clubs.found(mei.user, "Hers")
    page = Browser(world.admin).fill(f"/clubs/{world.club.pk}/members/{mei.pk}/", "return_link")
    link = re.search(r"/m/[\w-]+/", page.text)[0]
    assert "Send it to them" in Browser(world.admin).open(link).text
    assert "Welcome back, Mei" in (phone := Browser()).fill(link).text
    assert (membership(phone, world.club), books.chips_of(mei.pk)) == (mei, 9969)
    assert phone.get(elsewhere.club.get_absolute_url()).status_code == 404
    assert list(Browser(mei.user).user.memberships.all()) == [elsewhere]
    assert "has been used" in Browser().open(link).text
    log = Browser(world.bob).open(f"/clubs/{world.club.pk}/log/").text
    assert "Made a link that gives a membership back" in log
    assert "Gave a membership back" in log


def test_such_a_link_is_never_for_the_owner_or_an_account_even_later(world, mei):
    with pytest.raises(Refused, match="has an account"):
        returns.make_link(world.owner, world.ann)
    link = returns.make_link(world.admin, mei)
    members.hand_over(world.owner, mei.pk)
    with pytest.raises(Refused, match="runs the server"):
        returns.make_link(world.admin, mei)
    assert Browser().get(link.get_absolute_url()).status_code == 400


def test_someone_who_has_joined_again_meanwhile_becomes_one_member(world, mei):
    phone, link = Browser(), mei.room.get_absolute_url()
    asked = phone.fill(link, nickname="mei")
    phone.send(asked.form(), "namesake")
    phone.fill(returns.make_link(world.admin, mei).get_absolute_url())
    me = membership(phone, world.club)
    assert (me, me.name, books.chips_of(me.pk)) == (mei, "mei", 9969)
    assert world.club.members.filter(status="active").count() == 5
    assert_clean_audit()


def test_the_operator_lets_a_guest_owner_back_in(db):
    owner, other = clubs.found(guest("老王"), "Friday"), guest("老 王")
    with pytest.raises(Refused, match=rf"guest:{owner.user_id} \(Friday: 老王, Owner\); guest:"):
        sign_in_links.way_in("老王")
    other.delete()
    for name in "老王", f"Guest:{owner.user_id}":
        (phone := Browser()).fill(sign_in_links.way_in(name)[0])
        assert phone.user == owner.user


def test_a_guest_signs_in_and_their_clubs_roles_hands_and_friends_come_along(world, mei):
    owned, account = clubs.found(mei.user, "Hers"), person("May")
    friends.ask(mei.user, world.bob.user)
    sign_in(browser := Browser(mei), "may")
    assert browser.user == account
    assert {(m.pk, m.role) for m in account.memberships.all()} == {
        (mei.pk, "member"),
        (owned.pk, "owner"),
    }
    assert table_of(mei.room).find(mei.pk).person.name == "May"
    assert friends.friendships(account).get().asked == world.bob.user
    assert not User.objects.filter(kind="guest").exists()


def test_a_wrong_password_takes_nothing_from_the_guest(world, mei):
    (browser := Browser(mei)).fill("/accounts/login/", login="ann", password="wrong")
    assert membership(browser, world.club) == mei


@pytest.mark.parametrize("seated", ["guest", "account", "both"])
def test_in_a_club_that_both_are_in_the_record_is_whole_and_there_is_one_grant(world, mei, seated):
    ann, club = world.ann, world.club
    other_room = world.room(ann, world.bob)
    play_hand(other_room)
    post_charges(club)
    chat.say(mei.room.pk, mei.pk, "hello")
    luck.give(world.owner, mei, "free", None)
    members.moderate(world.owner, Act.PROMOTE, [mei.pk])
    if seated != "both":
        room, member = (other_room, ann) if seated == "guest" else (mei.room, mei)
        members.see_out([member])
        assert not table_of(room).find(member.pk)
    sign_in(browser := Browser(mei), "ann")

    me = membership(browser, club)
    assert (me.name, me.role, books.chips_of(me.pk)) == ("Ann", "admin", 10_000 - 31 + 29)
    assert me.seats.get().room == (other_room if seated == "account" else mei.room)
    assert [(m.name, m.hands, m.net) for m in standings.standings(club, "all")] == [
        (name, 2, 0) for name in sorted(["Ann", "Bob"], key={"Ann": me.pk, "Bob": world.bob.pk}.get)
    ]
    assert [(other, count.hands) for other, count in statistics(world.bob).versus] == [(me, 2)]
    assert luck.held(me.pk).count() == 1
    assert {line.progress for line in tasks.lines_of(club, me.pk) if line.terms.target == 100} == {
        2
    }
    mine = browser.open(f"/clubs/{club.pk}/hands/?player={me.pk}").text
    assert (mine.count("<bdi>Ann</bdi></span>"), "Mei" in mine) == (2, False)
    for hand in club.hands.all():
        assert "Make a link" in browser.open(hand.get_absolute_url()).text
    statement = browser.open(f"/clubs/{club.pk}/statement/").text
    assert (statement.count("Starting chips"), statement.count("−10,000")) == (2, 1)
    for room in mei.room, other_room:
        assert {score.name for score in table_of(room).scores} == {"Ann", "Bob"}
        assert "Ann" in browser.open(f"{room.get_absolute_url()}sittings/1/").text
    assert chat.recent(mei.room.pk)[0]["name"] == "Ann"
    assert_clean_audit()


def test_chips_lost_to_oneself_are_no_second_grant(world, mei):
    members.see_out([mei])
    chips.grant(world.owner, mei, -9969, "")
    chips.grant(world.owner, world.ann, 9969, "")
    sign_in(Browser(mei), "ann")
    assert books.chips_of(world.ann.user.memberships.get().pk) == 9969


def test_a_reward_that_either_has_claimed_is_not_paid_again(world, mei):
    task = Task.objects.get(target=100)
    for member in mei, world.ann:
        Progress.objects.update_or_create(member=member, task=task, defaults={"count": 100})
    tasks.claim(world.ann, task.pk, "")
    sign_in(Browser(mei), "ann")
    with pytest.raises(Refused, match="has been claimed"):
        tasks.claim(world.ann.user.memberships.get(), task.pk, "")


def test_an_applicant_who_signs_in_to_a_member_is_that_member(world):
    world.set(needs_approval=True)
    sign_in(browser := Browser(members.join(guest("Mei"), world.club)), "ann")
    me = membership(browser, world.club)
    assert (me.is_active, wallet(me)) == (True, 10_000)


def test_signing_in_is_no_way_round_a_ban(world, mei):
    members.moderate(world.owner, Act.BAN, [world.ann.pk])
    sign_in(browser := Browser(mei), "ann")
    assert membership(browser, world.club).status == Member.Status.BANNED
    assert not table_of(mei.room).find(mei.pk)
    assert_clean_audit()


def test_two_seats_in_one_running_hand_must_wait_for_its_end(world):
    mei = members.join(guest("Mei"), world.club)
    room, browser = world.room(world.ann, mei), Browser(mei)
    start_hand(room)
    assert "Wait for the hand to end" in sign_in(browser, "ann").text
    assert (browser.user, world.club.members.filter(status="active").count()) == (mei.user, 5)
    play_until(room)
    sign_in(browser, "ann")
    assert len(table_of(room).seats) == len(table_of(room).scores) == 1
    assert browser.open(room.hands.get().get_absolute_url()).status == 200
    assert_clean_audit()


def test_a_guest_who_resets_an_accounts_password_is_not_signed_out(mei):
    browser, new = Browser(mei), dict.fromkeys(("password1", "password2"), PASSWORD)
    assert "password is changed" in browser.fill(sign_in_links.way_in("ann")[0], **new).text
    assert browser.user == mei.user


@pytest.mark.parametrize("already_a_guest", [True, False])
def test_making_an_account_for_an_invite_ends_at_the_invite(world, already_a_guest):
    world.set(allows_guests=False)
    browser = Browser(guest("Mei") if already_a_guest else None)
    invite = clubs.make_invite(world.owner).get_absolute_url()
    onward = next(link for link in browser.open(invite).links if "keep" in link or "signup" in link)
    page = browser.fill(onward, username="mei", password=PASSWORD, password1=PASSWORD)
    assert browser.send(page.form()).url == world.club.get_absolute_url()


@pytest.mark.parametrize("usual", ["anothersitessessionkey0000000000", ""])
def test_another_sites_cookies_sign_nobody_out_and_are_left_alone(world, usual):
    browser = Browser()
    browser.fill(world.room().get_absolute_url(), nickname="Mei")
    form = browser.open("/clubs/new/").form()
    browser.cookies.load({"sessionid": usual, "csrftoken": "x" * 32, "django_language": "fr"})
    assert browser.send(form, name="Hers").status == 200
    browser.fill("/accounts/logout/")
    assert (browser.cookies["sessionid"].value, browser.user.is_authenticated) == (usual, False)
    assert browser.cookies["csrftoken"].value == "x" * 32


def test_a_cookie_of_the_old_name_is_taken_over_at_its_first_use(world):
    browser = Browser(world.ann)
    assert set(browser.cookies) == {"sessionid"}
    browser.open("/")
    browser.cookies["sessionid"] = "anothersitessessionkey0000000000"
    assert browser.user == world.ann.user


def test_two_installations_name_their_cookies_differently(settings):
    first, settings.SECRET_KEY = cookies.own_name("sessionid"), "another"
    assert cookies.own_name("sessionid") != first


def test_a_slow_page_from_before_signing_in_does_not_sign_out_again(world):
    browser = Browser()
    form = browser.open(world.room().get_absolute_url()).form()
    slow = browser.twin()
    browser.send(form, nickname="Mei")
    browser.cookies.update(slow.get("/").cookies)
    assert browser.user.name == "Mei"
