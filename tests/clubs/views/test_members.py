from tests.support.pages import Browser
from tests.support.world import (
    client_of,
)


def test_a_ban_asks_first_and_an_admin_cannot_ban_themselves(world):
    browser = Browser(world.admin)
    form = browser.open(f"/clubs/{world.club.pk}/members/").form("member")
    assert "yourself" in browser.send(form, ("act", "ban"), member=world.admin.pk).text
    asked = browser.send(form, ("act", "ban"), member=world.ann.pk)
    assert not world.club.members.filter(status="banned").exists()
    browser.send(asked.form("member"))
    assert world.club.members.get(status="banned") == world.ann


def test_the_member_list_is_searched_and_paged(world):
    for n in range(30):
        world.join(f"王{n:02}")
    client, url = client_of(world.ann), f"/clubs/{world.club.pk}/members/"
    assert [
        client.get(url, query).text.count("<bdi>王")
        for query in ({"q": "王1"}, {"q": "王"}, {"q": "王", "page": 2})
    ] == [10, 25, 5]
