from tests.support.accounts import get_code
from tests.support.pages import Browser
from tests.support.world import (
    PASSWORD,
)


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
