from dataclasses import replace

import pytest

from clubs.actions import members
from clubs.models import AdminAct
from tables.actions import games, hosting, rooms
from tables.engine.rules.house import BID, FOUR, PARTY
from tables.live.viewer import read_room
from tables.models import Hand, HandLink, Room
from tables.nights.models import Night
from tests.support.nights import begin_night
from tests.support.pages import Browser
from tests.support.world import play_hand

OURS = replace(FOUR, bet_steps=(5, 10), push=4)


def name_in(room):
    return str(games.in_room(Room.objects.get(pk=room.pk)))


def test_saved_rules_name_the_game_wherever_it_is_named(world):
    rooms.save_rules(world.ann, "<Ours>", OURS)
    play_hand(room := world.room(world.owner, world.ann, rules=OURS))
    link, hand, member = room.get_absolute_url(), Hand.objects.get(), Browser(world.ann)
    urls = "/", world.club.get_absolute_url(), f"{link}friends/", f"{link}how-to-play/"
    pages = [*map(member.open, urls), Browser().open(link), member.open(hand.get_absolute_url())]
    assert [page.url for page in pages if "&lt;Ours&gt;" not in page.text] == []
    assert [page.url for page in pages[2:-1] if "Four-player" in page.text] == []
    assert str(read_room(room.pk)[1].game(OURS, is_match=False)) == "<Ours>"
    shared = HandLink.objects.create(hand=hand, member=world.ann).get_absolute_url()
    assert "Ours" not in Browser().open(shared).text


def test_a_game_has_the_name_only_while_its_rules_are_the_saved_ones(world):
    saved = rooms.save_rules(world.ann, "Ours", rules := replace(BID, fee=2))
    room = world.room(rules=rules)
    assert name_in(room) == "Ours"
    hosting.change_rules(room.pk, world.owner.pk, replace(BID, fee=3))
    assert name_in(room) == "Open bid"
    hosting.change_rules(room.pk, world.owner.pk, rules)
    rooms.delete_rules(world.ann, saved)
    assert name_in(room) == "Open bid"


def test_nobody_renames_a_game_by_saving_a_copy_or_while_muted(world):
    preset, ours = world.room(rules=FOUR), world.room(rules=OURS)
    rooms.save_rules(world.ann, "Ours", OURS)
    rooms.save_rules(world.bob, "A copy", OURS)
    usual = rooms.save_rules(world.bob, "The usual", FOUR)
    assert (name_in(preset), name_in(ours)) == ("Four-player", "Ours")
    rooms.switch_default(world.admin, usual, on=True)
    members.moderate(world.owner, AdminAct.Kind.MUTE, [world.ann.pk, world.bob.pk])
    assert (name_in(preset), name_in(ours)) == ("The usual", "Four-player")


def test_an_open_table_hears_when_its_rules_get_a_name(world):
    ours, other = world.room(rules=OURS), world.room(rules=PARTY)
    Browser(world.owner).fill(f"{ours.get_absolute_url()}rules/", None, "keep", keep_as="Ours")
    assert [read_room(room.pk)[1].revision for room in (ours, other)] == [1, 0]


@pytest.mark.parametrize("rules", [OURS, replace(FOUR, fee=5, players=2)])
def test_the_default_is_chosen_for_a_night_and_names_it_and_its_tables(world, rules):
    browser, url = Browser(world.admin), f"/clubs/{world.club.pk}/nights/new/"
    assert browser.open(url).form().fields["game"] == "party"
    saved = rooms.save_rules(world.ann, "Ours", rules)
    rooms.switch_default(world.admin, saved, on=True)
    assert browser.open(url).form().fields["game"].startswith(f"{saved.pk}-")
    assert "Ours ·" in browser.fill(url, is_tournament="on").text
    night = Night.objects.get()
    assert night.rules == games.for_a_match(rules, 8, max(rules.players, 3))
    (table,) = begin_night(night, world.ann, world.bob)
    assert name_in(table) == "Ours"
