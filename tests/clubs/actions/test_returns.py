import re

import pytest

from accounts import friends
from accounts.models import User
from clubs.actions import clubs, members, returns
from clubs.ledger import books
from clubs.models import AdminAct
from common.errors import Refused
from tests.support.accounts import membership
from tests.support.pages import Browser
from tests.support.world import assert_clean_audit, guest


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
