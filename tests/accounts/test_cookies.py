import pytest

from accounts import cookies
from tests.support.pages import Browser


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
    assert [name for name, c in browser.cookies.items() if c.value and "niuniu" not in name] == []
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
