import pytest

from tests.support.accounts import sign_up, signs_in
from tests.support.client import Client
from tests.support.world import PASSWORD, wallet

pytestmark = pytest.mark.django_db


def test_a_guest_makes_an_account_and_keeps_everything(world, client):
    room = world.room(world.admin)
    client.post(room.get_absolute_url(), {"nickname": "小明"})
    member = world.club.members.get(user__nickname="小明")
    assert (
        "already exists" in client.post("/me/keep/", {"username": "ANN", "password": PASSWORD}).text
    )
    client.post("/me/keep/", {"username": "Ming", "password": PASSWORD})
    member.refresh_from_db()
    assert (member.user.username, member.user.is_guest, wallet(member)) == ("ming", False, 10_000)
    assert client.get(world.club.get_absolute_url()).status_code == 200
    assert signs_in("ming")


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_thirty_people_on_one_address_can_all_join_but_not_hundreds(world, time_machine):
    time_machine.move_to("2030-01-01 00:00:01+00:00", tick=False)
    link = world.room().get_absolute_url()
    answers = [Client().post(link, {"nickname": f"Guest {n}"}) for n in range(121)]
    assert {answer.status_code for answer in answers[:120]} == {302}
    assert "Too many tries" in answers[120].text
    assert {sign_up(f"user{n}").status_code for n in range(30)} == {302}
