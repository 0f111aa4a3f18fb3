import re
import socket

import pytest

from accounts.models import User
from clubs.actions import clubs
from niuniu.ops import sign_in_links
from tests.support.accounts import membership, sign_up, signs_in
from tests.support.client import Client
from tests.support.pages import Browser
from tests.support.world import (
    PASSWORD,
    client_of,
    guest,
)

pytestmark = pytest.mark.django_db


def test_a_chinese_name_signs_up_and_in_with_no_mail():
    assert sign_up("张三").status_code == 302
    assert signs_in("张三")


def test_names_that_look_alike_are_one_account():
    sign_up("Abc")
    assert "already exists" in sign_up("Ａｂｃ").text
    assert signs_in("ＡＢＣ")
    assert User.objects.get().name == "Abc"


def test_a_password_is_reset_by_mail_once(world, mailoutbox, client):
    client_of(world.ann).post("/me/", {"nickname": "Ann", "email": "Ann@example.org"})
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


def test_the_password_pages_print_no_markup(world):
    browser = Browser(world.ann)
    for url in "/accounts/password/change/", sign_in_links.way_in("ann")[0]:
        text = browser.open(url).text
        assert ("&lt;" in text, "At least 8 characters" in text) == (False, True)


@pytest.mark.parametrize("server", ["refuses", "hangs"])
def test_a_mail_server_that_fails_gives_a_message(world, settings, server):
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        if server == "hangs":
            listener.listen()
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = listener.getsockname()
        settings.EMAIL_TIMEOUT /= 20
        page = Browser().fill("/accounts/password/reset/", email="ann@example.org")
    assert "could not be sent" in page.text
    assert page.form().fields["email"] == "ann@example.org"


def test_a_wrong_password_takes_nothing_from_the_guest(world, mei):
    (browser := Browser(mei)).fill("/accounts/login/", login="ann", password="wrong")
    assert membership(browser, world.club) == mei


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
