"""The club's switch, through everything that it touches."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.utils import timezone

from clubs.actions import clubs, members
from clubs.ledger import books, chips
from clubs.models import Club, Progress, Transfer
from clubs.rewards import luck, tasks
from common.errors import Forbidden
from tables.actions import allowed_rules, games, players, rooms
from tables.engine.rules.house import FOUR, HOME, PARTY, PRESETS
from tables.models import Room
from tests.support.browsing import route
from tests.support.clubs import chip_standings, post
from tests.support.engine import FIXED
from tests.support.nights import plan_night
from tests.support.pages import Browser
from tests.support.world import (
    BULL_8,
    NO_BULL,
    assert_clean_audit,
    client_of,
    guest,
    play_hand,
    play_until,
    post_charges,
    start_hand,
    table_of,
    wallet,
)


def score_room(world, *seated):
    return world.room(*seated, rules=allowed_rules.as_played(world.club, FIXED), stack=0)


def nets(club):
    return {line.member.name: line.net for line in chip_standings(club)}


def test_a_running_hand_is_played_out_and_then_the_stacks_go_back(world, rig):
    rig(BULL_8, NO_BULL)
    scored, room = world.room(world.ann, rules=PARTY), world.room(world.admin, world.bob)
    start_hand(room)
    before = table_of(scored)
    Browser(world.admin).fill(f"/clubs/{world.club.pk}/settings/", "scores_only", scores_only="on")
    assert table_of(room).running
    assert "switched the club to Scores only" in client_of(world.bob).get("/").text
    closing = world.club.acts.get(kind="close_room")
    assert closing.changes == [["Scores only", ["No"], ["Yes"]]]
    play_until(room)
    post_charges(world.club)
    hand = room.hands.get().played
    assert hand.net(0) != 0
    assert (table_of(room).closed, table_of(room).seats) == (True, ())
    for seat, member in enumerate((world.admin, world.bob)):
        assert wallet(member) == books.chips_of(member.pk) == 10_000 + hand.net(seat) - FIXED.fee
    assert table_of(scored) == before
    assert_clean_audit()


def test_a_room_that_has_not_begun_keeps_its_people_and_goes_over_to_a_score(world):
    luck.give(world.owner, world.ann, "double", None)
    room = world.room(world.ann, world.bob)
    players.play_luck(room.pk, world.ann.pk, 1, "double")
    world.set(scores_only=True)
    table = table_of(room)
    assert (table.rules.is_scored, [seat.stack for seat in table.seats]) == (True, [0, 0])
    assert (wallet(world.ann), luck.kinds_held(world.ann.pk)) == (10_000, ["double"])
    assert_clean_audit()


def test_every_game_opens_for_a_score_and_none_for_chips(world):
    saved = rooms.save_rules(world.owner, "Friday", replace(HOME, players=3))
    world.set(scores_only=True)
    for data in ({}, {"saved": saved.pk}, *({"preset": name} for name in PRESETS)):
        assert post(world.ann, "rooms/new/", **data).status_code == 302
    opened = [room.table.rules for room in Room.objects.order_by("pk")]
    assert [(r.preset, r.is_scored) for r in opened] == [
        (name, True) for name in ("four", "home", *PRESETS)
    ]
    with pytest.raises(Forbidden, match="scores only"):
        rooms.open_room(world.owner, FOUR)
    assert games.named(games.of_club(world.club), opened[1]).saved_as == "Friday"
    world.set(saved_rules_only=True)
    assert post(world.ann, "rooms/new/").status_code == 302
    assert Room.objects.latest("pk").table.rules == opened[1]


def test_the_editor_opens_any_game_for_a_score(world):
    saved = rooms.save_rules(world.owner, "Friday", HOME)
    world.set(scores_only=True)
    browser = Browser(world.owner)
    form = browser.open(f"/clubs/{world.club.pk}/rules/").form("apply")
    browser.send(browser.send(form, ("use_saved", str(saved.pk))).form("apply"), "apply")
    assert Room.objects.get().table.rules == allowed_rules.for_a_score(HOME)


def test_switching_back_loses_nothing(world, rig):
    rig(BULL_8, NO_BULL)
    world.set(luck_cap=77, bot_hands_count=False)
    play_hand(world.room(world.ann, world.bob))
    luck.give(world.owner, world.ann, "shield", 2)
    post_charges(world.club)

    def kept():
        settings = Club.objects.values(*clubs.SETTING_LABELS).get()
        held = [books.chips_of(member.pk) for member in (world.ann, world.bob)]
        progress = list(Progress.objects.order_by("pk").values())
        return settings, held, progress, nets(world.club), luck.kinds_held(world.ann.pk)

    before = kept()
    world.set(scores_only=True)
    room = score_room(world, world.bob, world.ann)
    play_hand(room)
    with time_machine.travel(timezone.now() + timedelta(days=30)):
        owner = Browser(world.owner)
        form = owner.open(f"/clubs/{world.club.pk}/settings/").form("scores_only")
        del form.fields["scores_only"]
        owner.send(form)
        world.club.refresh_from_db()
        assert kept() == before
    with time_machine.travel(timezone.now() + timedelta(days=33)):
        assert luck.kinds_held(world.ann.pk) == []


def test_nothing_about_chips_can_be_opened_or_done(world):
    chips.grant(world.owner, world.ann, -10_000, "")
    world.set(scores_only=True)
    transfers, task = Transfer.objects.count(), world.club.tasks.first().pk
    owner, root = client_of(world.owner), f"/clubs/{world.club.pk}/"
    for path in f"statement/ pool/ ledger/ ledger.csv tasks/ tasks/{task}/ members/give/".split():
        answer = owner.get(root + path)
        assert (answer.status_code, "keeps scores only" in answer.text) == (403, True), path
    grant = {"grant": "", "direction": 1, "amount": 5, "note": "Why not"}
    assert post(world.owner, f"members/{world.ann.pk}/", **grant).status_code == 403
    for act in chips.claim_relief, lambda member: tasks.claim(member, task, ""):
        with pytest.raises(Forbidden, match="scores only"):
            act(world.ann)
    slipped_in = rooms.create(world.owner, FOUR, "")
    with pytest.raises(Forbidden, match="scores only"):
        players.sit(slipped_in.pk, world.bob.pk, 1000)
    assert Transfer.objects.count() == transfers


def test_no_page_that_a_link_leads_to_speaks_of_wallets(world):
    chips.grant(world.owner, world.ann, 5, "")
    luck.give(world.owner, world.ann, "double", None)
    plan_night(world.owner, prize_chips=50, prize_card="double")
    world.set(scores_only=True)
    play_hand(room := score_room(world, world.owner, world.ann))
    words = re.compile(
        r"wallet|ledger|luck card|\btasks?\b|\bpool\b|relief|buy-in|10,00\d|\d chips", re.I
    )
    invite = clubs.make_invite(world.owner).get_absolute_url()
    seen, found = set(), {}
    for browser, waiting in (
        (Browser(), [invite]),
        (Browser(world.owner), ["/", f"{room.get_absolute_url()}rules/"]),
    ):
        while waiting:
            name = route(url := waiting.pop())
            if (
                name in seen
                or not name
                or re.search("csv|json|ics|^room$|^tv$|^practice|delete_account", name)
            ):
                continue
            seen.add(name)
            page = browser.open(url)
            assert page.status == 200, url
            soup = BeautifulSoup(page.text, "html.parser")
            for told_of_the_switch in soup.select("#id_scores_only_helptext, [hidden]"):
                told_of_the_switch.decompose()
            if said := words.findall(soup.get_text(" ")):
                found[name] = said
            waiting += page.links if name != "invite" else []
    assert {"club", "members", "member", "club_settings", "night", "new_night", "hand"} <= seen
    assert found == {}


@pytest.mark.parametrize(("preset", "scores_only"), [("party", True), ("four", False)])
def test_a_club_begins_as_its_first_room_does(db, preset, scores_only):
    client = client_of(guest("Mei"))
    for name in preset, "party":
        client.post("/rooms/new/", {"preset": name})
    assert (Club.objects.get().scores_only, Room.objects.count()) == (scores_only, 2)


@pytest.mark.parametrize("is_set_up", [False, True])
def test_a_first_score_room_overrules_no_admin_who_has_set_up_chips(db, is_set_up):
    owner = clubs.found(guest("Mei"), "Family")
    members.join(guest("Wang"), owner.club, clubs.make_invite(owner))
    if is_set_up:
        clubs.change_settings(owner, {"starting_chips": 500})
    post(owner, "rooms/new/", preset="party")
    assert Club.objects.get().scores_only != is_set_up
