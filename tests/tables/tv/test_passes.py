import json
import re

import pytest

from accounts.models import User
from clubs.actions import endings
from clubs.models import Member
from common.text import in_groups
from tables.actions import hosting
from tests.support.pages import Browser
from tests.support.real_cards import real_room, record
from tests.support.sockets import shows
from tests.support.tv import paired


def link_of(room, member):
    page = Browser(member).open(f"{room.get_absolute_url()}follow/")
    return re.search('value="http://testserver(/f/.+?)"', page.text)[1]


@pytest.fixture
def room(live_world):
    return real_room(live_world.ann, "Gran", "Mei")


def test_a_follower_sees_the_scores_and_has_no_way_in(live_world, room, sockets):
    link, phone = link_of(room, live_world.bob), Browser()
    scorer, before = sockets(room, live_world.ann), (User.objects.count(), Member.objects.count())
    page, socket = phone.open(link), sockets(None, None, path=f"/ws{link}")
    scorer.ask("chat", text="Between ourselves")
    record(room, "5 10")
    assert shows(socket, "scores", "+30")
    assert socket.ask("undo", hand=1)["text"] == "The TV view only watches."
    seen = page.text + json.dumps(socket.received)
    secrets = room.token, room.code, in_groups(room.code, 3), "ourselves", "Friday", "/records/"
    assert [each for each in secrets if each in seen] == []
    assert (page.status, page.links, page.forms, list(phone.cookies)) == (200, [], [], [])
    assert (User.objects.count(), Member.objects.count()) == before


def test_replacing_it_shuts_its_followers_out_and_renews_the_tvs_code(live_world, room, sockets):
    old, tv = link_of(room, live_world.ann), paired(live_world.ann, room)
    assert "Scan to follow the scores" in tv.page.text
    assert room.token not in tv.page.text
    watching, shown = (sockets(None, None, path=f"/ws{old}"), tv.socket(sockets)), tv.page.text
    page = Browser(live_world.ann).fill(f"{room.get_absolute_url()}follow/", "follow/new/")
    assert "The link is replaced." in page.text
    assert [each.until(lambda each=each: each.close_code) for each in watching] == [4403, 4403]
    assert "has been replaced" in Browser().open(old).text
    assert not sockets(None, None, path=f"/ws{old}").is_accepted
    assert Browser().open(link_of(room, live_world.ann)).status == 200
    tv.ask()
    assert tv.page.text != shown


def test_a_follower_sees_no_more_than_a_spectator(live_world, room, sockets):
    link = link_of(room, live_world.ann)
    socket = sockets(None, None, path=f"/ws{link}")
    hosting.change_room(room.pk, live_world.ann.pk, allows_spectators=False)
    shows(socket, "headline", "Spectators are off, so no scores are shown.")
    record(room, "5 10")
    hosting.change_room(room.pk, live_world.ann.pk, locked=True)
    assert socket.until(lambda: socket.close_code) == 4403
    assert "+30" not in json.dumps(socket.received)
    assert "when it is unlocked" in Browser().open(link).text
    assert not sockets(None, None, path=f"/ws{link}").is_accepted


def test_a_dealt_room_has_none_and_a_deleted_clubs_shows_nothing(world):
    assert Browser(world.ann).open(f"{world.room().get_absolute_url()}follow/").status == 404
    link = link_of(real_room(world.ann, "Gran"), world.ann)
    endings.delete_club(world.owner)
    assert Browser().open(link).status == 404
