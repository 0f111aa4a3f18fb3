import re

import pytest

from clubs.actions import clubs, members
from tests.support.client import Client
from tests.support.pages import Browser
from tests.support.world import (
    BULL_5,
    BULL_8,
    PASSWORD,
    guest,
    play_hand,
    post_charges,
)


def sign_up(username, client=None):
    return (client or Client()).post(
        "/accounts/signup/", {"username": username, "password1": PASSWORD}
    )


def signs_in(username, password=PASSWORD):
    return (
        Client().post("/accounts/login/", {"login": username, "password": password}).status_code
        == 302
    )


@pytest.fixture
def tablet(world):
    """A child is signed in, as a guest who owns a club and is in the world's."""
    child = members.join(clubs.found(guest("Child"), "Playroom").user, world.club)
    browser = Browser(child)
    browser.child = child.user
    return browser


def by_password(tablet, world, **answer):
    tablet.fill("/accounts/login/", login="ann", password=PASSWORD, **answer)


@pytest.fixture
def mei(world, rig):
    """A guest who has lost a hand of 30 and its fee to Bob, and is still at that table."""
    rig(BULL_8, BULL_5)
    member = members.join(guest("Mei"), world.club)
    member.room = world.room(world.bob, member)
    play_hand(member.room)
    post_charges(world.club)
    return member


def membership(browser, club):
    return club.members.get(user=browser.user)


def get_code(browser):
    page = browser.fill("/me/another-device/")
    return re.search(r'id="sign-in-code">([0-9 ]{14})<', page.text)[1]


def sign_in(browser, username):
    """As the same person as the guest who is signed in there."""
    typed = {"login": username, "password": PASSWORD, "same_person": browser.user.pk}
    return browser.fill("/accounts/login/", **typed)
