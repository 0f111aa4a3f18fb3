import pytest
from django.test import RequestFactory

from common import limits
from tables.live import open_rooms
from tests.support.pages import Browser
from tests.support.world import PASSWORD, table_of


def test_limits_count_an_ipv6_network_as_one_visitor_and_each_ipv4_address_as_its_own():
    def counted_as(address):
        return limits.address(RequestFactory().get("/", REMOTE_ADDR=address))

    assert (
        counted_as("2001:db8:1:2::7") == counted_as("2001:db8:1:2:a:b:c:d") == "2001:db8:1:2::/64"
    )
    assert counted_as("2001:db8:1:3::7") == "2001:db8:1:3::/64"
    assert counted_as("::ffff:192.0.2.7") == counted_as("192.0.2.7") == "192.0.2.7"


def test_a_profile_is_saved_thirty_times_in_ten_minutes(world, time_machine):
    time_machine.move_to("2030-01-01", tick=False)
    browser = Browser(world.ann)
    pages = [browser.fill("/me/", "nickname", nickname=f"Ann {n}") for n in range(31)]
    assert ["Too many tries" in page.text for page in pages] == [False] * 30 + [True]
    assert browser.user.nickname == "Ann 29"


def test_deleting_an_account_is_no_way_to_guess_its_password(world, time_machine):
    time_machine.move_to("2030-01-01", tick=False)
    browser = Browser(world.ann)
    pages = [browser.fill("/me/delete/", password=guess) for guess in (*"0123456789", PASSWORD)]
    assert ["Too many tries" in page.text for page in pages] == [False] * 10 + [True]
    assert browser.user == world.ann.user


@pytest.mark.slow
def test_buy_ins_are_counted_across_a_persons_tabs_and_leaving_is_never_refused(
    live_world, sockets, time_machine
):
    time_machine.move_to("2030-01-01")
    room = live_world.room()
    tabs, answers = [sockets(room, live_world.ann) for _ in "123"], []
    for number in range(limits.BUY_INS.times):
        tab = tabs[number % 3]
        answers += [tab.ask("sit", amount=200)["type"], tab.ask("leave")["type"]]
    assert set(answers) == {"done"}
    assert "Too many tries" in tabs[0].ask("sit", amount=200)["text"]
    assert table_of(room).seats == ()
    assert sockets(room, live_world.bob).ask("sit", amount=200)["type"] == "done"


def test_a_person_has_only_so_many_sockets_and_a_closed_one_makes_room(live_world, sockets):
    room = live_world.room()
    tabs = [sockets(room, live_world.ann) for _ in range(open_rooms.MOST_SOCKETS_OF_A_USER + 1)]
    assert [tab.is_accepted for tab in tabs] == [True] * 30 + [False]
    assert sockets(room, live_world.bob).is_accepted
    tabs[0].close()
    assert sockets(room, live_world.ann).is_accepted
