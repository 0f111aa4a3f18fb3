from datetime import timedelta

from django.utils import timezone

from accounts import cookies
from tests.support.accounts import by_password, get_code, sign_in
from tests.support.pages import Browser
from tests.support.world import PASSWORD, guest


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
