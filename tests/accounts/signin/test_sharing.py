import pytest

from accounts.signin import codes
from clubs.actions import members, returns
from clubs.ledger import books
from tests.support.accounts import by_password
from tests.support.pages import Browser
from tests.support.world import PASSWORD, guest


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
