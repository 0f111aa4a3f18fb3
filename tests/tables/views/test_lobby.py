"""Choosing a game, and the new games through the whole product."""

import json
from dataclasses import replace

import pytest

from clubs import standings
from clubs.models import Task, Transfer
from clubs.rewards import tasks
from tables.actions import hosting, players, rooms
from tables.actions.table import run
from tables.engine.hand.verify import verify
from tables.engine.rules.house import BID, FOUR, NGAU, PARTY, PRESETS, BankerMode, Chips
from tables.engine.table.commands import TopUp
from tables.history import sittings
from tables.history.exports import json_lines
from tables.models import Hand, Room
from tables.rules_form import RulesForm
from tests.support.pages import Browser
from tests.support.world import (
    BULL_5,
    BULL_8,
    FIXED,
    assert_clean_audit,
    client_of,
    play_hand,
    start_hand,
    table_of,
    wallet,
)
from tests.tables.actions.test_rooms import form_data

SCORED = replace(FIXED, chips=Chips.SCORE)


@pytest.mark.parametrize("name", PRESETS)
def test_one_tap_opens_a_game_from_the_front_page_and_from_the_clubs(world, name):
    Browser().fill("/", "preset", ("preset", name), nickname="Mei")
    Browser(world.ann).fill(world.club.get_absolute_url(), "preset", ("preset", name))
    assert [room.table.rules for room in Room.objects.all()] == [
        replace(PRESETS[name], second_cut=name in ("bid", "party"))
    ] * 2


def test_a_preset_that_does_not_exist_opens_nothing(world):
    answer = client_of(world.ann).post("/rooms/new/", {"preset": "poker"})
    assert ("Use one of: four" in answer.text, Room.objects.count()) == (True, 0)
    client_of(world.ann).post("/rooms/new/", {"preset": " Party "})
    assert Room.objects.get().table.rules == PARTY


def test_an_admin_names_the_clubs_default_rules(world):
    club, ours = world.club.get_absolute_url(), replace(PARTY, hands=8)
    rooms.save_rules(world.ann, "Ours", ours)
    assert 'name="default"' not in Browser(world.ann).open(f"{club}rules/").text
    for button, opened in ("default", ours), ("no_default", FOUR):
        Browser(world.admin).fill(f"{club}rules/", press=button)
        Browser(world.bob).fill(club, "rooms/new/")
        assert Room.objects.last().table.rules == opened


def test_a_list_of_rooms_says_the_game_the_stakes_the_seats_and_the_hand(world):
    play_hand(room := world.room(world.ann, world.bob, rules=PARTY))
    start_hand(room)
    text = " ".join(Browser(world.ann).open(world.club.get_absolute_url()).text.split())
    assert "Party of ten · bets 1/2 · Just a score · 2 of 10 seats · hand 2 of 10" in text


def test_everyone_who_asks_for_a_second_table_gets_the_same_one(world):
    room = world.room(world.ann, world.bob, rules=replace(NGAU, players=2))
    (link,) = {
        Browser(who).fill(room.get_absolute_url(), "second-table/").url
        for who in (world.owner, world.admin)
    }
    second = Room.objects.exclude(pk=room.pk).get()
    assert (second.get_absolute_url(), second.table.rules) == (link, room.table.rules)


def test_the_editor_offers_the_draw_among_volunteers_by_name():
    form = RulesForm(form_data(BID, banker="free_bid"))
    assert form.is_valid()
    assert form.rules == replace(BID, top_bid=1, cards_seen=0)
    assert RulesForm.showing(form.rules, "").data["banker"] == "free_bid"


def test_an_older_scripts_form_still_opens_its_room():
    newer = ("chips", "three_six", "top_bid", "multipliers.pair", "multipliers.tonku")
    form = RulesForm(form_data(BID, **dict.fromkeys(newer)))
    assert (form.is_valid(), form.rules) == (True, BID.with_second_cut())


def test_a_score_room_moves_no_chip_and_counts_for_all_but_the_standings(world, rig):
    rig(BULL_8, BULL_5)
    transfers, room = Transfer.objects.count(), world.room(world.ann, world.bob, rules=SCORED)
    play_hand(room)
    start_hand(room)
    players.force_quit(room.pk, world.ann.pk, 2, 500)
    assert (Transfer.objects.count(), list(standings.standings(world.club, "all"))) == (
        transfers,
        [],
    )
    assert [(s.member, s.net) for s in sittings.summary(room, 1).standings] == [
        (world.bob, -30),
        (world.ann, -470),
    ]
    assert [score.total for score in table_of(room).scores] == [-470, -30]
    assert "−30" in Browser(world.bob).open(f"/clubs/{world.club.pk}/statistics/").text
    assert any(line.progress for line in tasks.lines_of(world.club, world.bob.pk))
    records = [json.loads(line) for line in json_lines(Hand.objects.all())]
    assert [(p["stack_before"], p["fee"]) for p in records[1]["players"]] == [(30, 0), (-30, 0)]
    for record, hand in zip(records, Hand.objects.all(), strict=True):
        verify(record)
        assert Browser(world.bob).open(hand.get_absolute_url()).status == 200
    assert_clean_audit()


def test_a_room_goes_over_to_a_score_and_back_with_every_chip_accounted_for(world):
    room = world.room(world.ann, world.bob)
    hosting.add_bot(room.pk, world.ann.pk)
    hosting.change_rules(room.pk, world.ann.pk, replace(SCORED, hands=1))
    assert "1,000 chips went to your wallet" in Browser(world.bob).open("/").text
    play_hand(room)
    assert_clean_audit()
    hosting.change_rules(room.pk, world.ann.pk, FIXED)
    run(room.pk, TopUp(world.bob.pk, 500, 0))
    assert ([seat.stack for seat in table_of(room).seats], wallet(world.bob)) == ([0, 500, 0], 9500)
    assert_clean_audit()


def test_a_pair_shows_its_three_as_a_six_and_counts_for_tasks_and_filters(world, rig):
    rig("5D 5C KH 2S 2D", "6D 6C 4H KS 3S")
    task = Task.objects.create(club=world.club, kind="milestone", goal="hold", hand_class="pair")
    room = world.room(world.ann, world.bob, rules=replace(NGAU, banker=BankerMode.FIXED))
    play_hand(room)
    browser, club = Browser(world.bob), world.club.get_absolute_url()
    page = browser.open(room.hands.get().get_absolute_url()).text
    for said in "Both Pair; 6♦ 6♣ beats 2♠ 2♦", "3♠ counted as 6.", '"3 of spades = 6"':
        assert said in page
    found = [browser.open(f"{club}hands/?hand_class={name}").text for name in ("pair", "tonku")]
    assert ["No hands match" in text for text in found] == [False, True]
    assert "Tonku" in browser.open(f"{club}statistics/").text
    assert "whichever is better" in browser.open(f"{room.get_absolute_url()}how-to-play/").text
    tasks.claim(world.bob, task.pk, "")
