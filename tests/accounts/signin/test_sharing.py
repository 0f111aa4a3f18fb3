"""Several people on one browser, and one person on several."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import cookies, friends
from accounts.models import User
from accounts.signin import codes
from clubs.actions import clubs, members, returns
from clubs.ledger import books
from clubs.models import AdminAct, Progress, Task
from clubs.rewards import luck, tasks
from common.errors import Refused
from tests.clubs.actions.test_merging import get_code, sign_in
from tests.support.pages import Browser
from tests.support.world import PASSWORD, assert_clean_audit, guest


@pytest.fixture
def tablet(world):
    """A child is signed in, as a guest who owns a club and is in the world's."""
    child = members.join(clubs.found(guest("Child"), "Playroom").user, world.club)
    browser = Browser(child)
    browser.child = child.user
    return browser


def by_password(tablet, world, **answer):
    tablet.fill("/accounts/login/", login="ann", password=PASSWORD, **answer)


def by_code(tablet, world, **answer):
    tablet.fill(codes.make(world.ann.user, "").get_absolute_url(), **answer)


def by_an_admins_link(tablet, world, **answer):
    link = returns.make_link(world.owner, members.join(guest("Aunt"), world.club))
    tablet.send(tablet.open(link.get_absolute_url()).forms[1])


def by_a_new_account(tablet, world, **answer):
    page = tablet.fill("/accounts/signup/", "/me/switch/")
    tablet.send(page.form(), username="dad", password1=PASSWORD)


@pytest.mark.parametrize("way", [by_password, by_code, by_an_admins_link, by_a_new_account])
@pytest.mark.parametrize("answer", [{}, {"same_person": "no"}, {"same_person": "987654"}])
def test_whoever_was_there_is_kept_apart_and_can_carry_on(world, tablet, way, answer):
    way(tablet, world, **answer)
    assert tablet.user.is_authenticated
    assert tablet.user != tablet.child
    assert not tablet.user.memberships.filter(role="owner")
    assert "Welcome back, Child." in tablet.fill("/", "guest").text
    assert tablet.user == tablet.child
    assert [books.chips_of(member.pk) for member in tablet.user.memberships.all()] == [10_000] * 2


def test_signing_in_asks_with_nothing_chosen(world, tablet):
    for url in "/accounts/login/", codes.make(world.ann.user, "").get_absolute_url():
        page = tablet.open(url)
        assert "Child is signed in on this device. Is that you too?" in page.text
        assert (page.form().required[0], "same_person" in page.form().fields) == (
            "same_person",
            False,
        )


def test_the_guest_is_still_there_after_the_account_signs_out_and_only_on_that_device(
    world, tablet
):
    by_password(tablet, world)
    tablet.fill("/accounts/logout/")
    form = tablet.open("/").form("guest")
    (other := Browser()).fill("/", "code", code="0")
    form.fields |= other.open("/").form("code").fields
    assert "no longer on this device" in other.send(form).text
    tablet.fill("/", "guest")
    assert (tablet.user, other.user.is_authenticated) == (tablet.child, False)


def test_a_guests_other_devices_follow_them_into_the_account_until_its_password_changes(world):
    phone, laptop, unused = Browser(mei := guest("Mei")), Browser(), Browser(mei)
    laptop.fill("/played-before/", code=get_code(phone))
    sign_in(phone, "ann")
    assert laptop.user == world.ann.user
    new = dict.fromkeys(("password1", "password2"), "another horse")
    phone.fill("/accounts/password/change/", oldpassword=PASSWORD, **new)
    assert [each.user.is_authenticated for each in (phone, laptop, unused)] == [True, False, False]


def test_a_guest_who_keeps_coming_back_never_expires_even_while_put_by(world, tablet, time_machine):
    by_password(tablet, world)
    absent, regular = Browser(guest("Absent")), Browser(guest("Regular"))
    for _ in range(4):
        time_machine.move_to(timezone.now() + timedelta(days=300))
        renewed = regular.get("/").cookies[cookies.own_name("sessionid")]
        assert (renewed["max-age"], regular.user.name) == (400 * 86400, "Regular")
        assert "Continue as Child" in tablet.open("/").text
    assert not absent.user.is_authenticated


def finish_and_claim(member, task, period=""):
    Progress.objects.create(member=member, task=task, period=period, count=task.target)
    tasks.claim(member, task.pk, period)


def test_a_reward_that_both_claimed_goes_back_once_and_the_others_stay(world):
    mei, club = members.join(guest("Mei"), world.club), world.club
    chips, card, only_hers = club.tasks.filter(kind="milestone").order_by("pk")
    for member in mei, world.ann:
        finish_and_claim(member, chips)
        finish_and_claim(member, card)
    finish_and_claim(mei, only_hers)
    sign_in(browser := Browser(mei), "ann")
    kept = club.members.get(user=browser.user)
    assert (books.chips_of(kept.pk), luck.held(kept.pk).count()) == (11_500, 1)
    assert "Second reward returned" in browser.open(f"/clubs/{club.pk}/statement/").text
    assert Browser(world.owner).open(f"/clubs/{club.pk}/pool/").status == 200
    finish_and_claim(third := members.join(guest("Mei again"), club), chips)
    sign_in(Browser(third), "ann")
    assert books.chips_of(club.members.get(user=browser.user).pk) == 11_500
    assert_clean_audit()


def test_a_past_days_reward_that_one_claimed_cannot_be_claimed_by_the_other(world):
    mei, daily = members.join(guest("Mei"), world.club), Task.objects.get(kind="daily", goal="win")
    finish_and_claim(world.ann, daily, "2020-01-01")
    Progress.objects.update(member=mei, claimed=False)  # Ann's own row is forgotten a day later.
    sign_in(browser := Browser(mei), "ann")
    with pytest.raises(Refused, match="has been claimed"):
        tasks.claim(browser.user.memberships.get(), daily.pk, "2020-01-01")


@pytest.mark.parametrize("has_another_club", [False, True])
def test_an_admins_link_leaves_a_guest_behind_only_for_their_other_clubs(world, has_another_club):
    lost = members.join(guest("Mei"), world.club)
    friends.ask(world.ann.user, lost.user)
    friends.ask(lost.user, world.ann.user)
    if has_another_club:
        clubs.found(lost.user, "Elsewhere")
    old_phone, phone = Browser(lost), Browser()
    phone.fill(returns.make_link(world.owner, lost).get_absolute_url())
    assert friends.friends_of(world.ann.user) == [phone.user]
    assert [member.club for member in phone.user.memberships.all()] == [world.club]
    assert User.objects.filter(nickname="Mei").count() == 1 + has_another_club
    assert old_phone.user.pk == (lost.user_id if has_another_club else None)


def test_a_link_whose_maker_is_demoted_is_no_longer_offered_or_revived(world):
    lost = members.join(guest("Mei"), world.club)
    link, page = returns.make_link(world.admin, lost), f"/clubs/{world.club.pk}/members/{lost.pk}/"
    assert link.token in Browser(world.owner).open(page).text
    for act in AdminAct.Kind.DEMOTE, AdminAct.Kind.PROMOTE:
        members.moderate(world.owner, act, [world.admin.pk])
        assert link.token not in Browser(world.owner).open(page).text
        assert Browser().open(link.get_absolute_url()).status == 400
