import json
from dataclasses import replace

from clubs.models import Task, Transfer
from clubs.rewards import tasks
from tables.actions import hosting, players
from tables.actions.table import run
from tables.engine.rules.house import NGAU, BankerMode, Chips
from tables.engine.table.commands import TopUp
from tables.engine.verify import verify
from tables.history import sittings
from tables.history.exports import json_lines
from tables.models import Hand
from tests.support.clubs import chip_standings
from tests.support.engine import FIXED
from tests.support.pages import Browser
from tests.support.world import (
    BULL_5,
    BULL_8,
    assert_clean_audit,
    play_hand,
    start_hand,
    table_of,
    wallet,
)

SCORED = replace(FIXED, chips=Chips.SCORE)


def test_a_score_room_moves_no_chip_and_counts_for_all_but_the_chip_standings(world, rig):
    rig(BULL_8, BULL_5)
    transfers, room = Transfer.objects.count(), world.room(world.ann, world.bob, rules=SCORED)
    play_hand(room)
    start_hand(room)
    players.force_quit(room.pk, world.ann.pk, 2, 500)
    assert (Transfer.objects.count(), chip_standings(world.club)) == (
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
