import io
import json
import unicodedata
from dataclasses import replace

import pytest

from clubs.models import Account, AdminAct, Club, Member
from common.errors import Refused
from tables.actions import chat, hosting, players, rooms
from tables.engine.rules.house import BID, CLASSIC, FOUR, PRESETS
from tables.engine.table.commands import Dismiss
from tables.models import ChatLine, Room
from tables.rules_form import RulesForm
from tests.support.world import (
    assert_clean_audit,
    client_of,
    play_until,
    start_hand,
    table_of,
    wallet,
)

pytestmark = pytest.mark.django_db


def form_data(rules=FOUR, **changed):
    return {
        key: value
        for key, value in (RulesForm.showing(rules, "").data | changed).items()
        if value is not None and value is not False
    }


def test_new_room_works_at_once_in_a_club_made_for_the_host(client):
    first = client.post("/rooms/new/", {"nickname": "张三"})
    client.post("/rooms/new/")
    assert "张三&#39;s table" in client.get(first.url).text
    assert Club.objects.count() == 1
    assert Room.objects.count() == 2
    assert wallet(Member.objects.get()) == 10_000


def test_a_code_is_read_in_any_case_with_spaces_or_full_width(world, client):
    room = world.room()
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in room.code.lower())
    assert unicodedata.east_asian_width(wide[0]) == "F"
    for typed in room.code.lower(), f" {room.code[:3]} {room.code[3:]} ", wide:
        assert client.post("/join/", {"code": typed}).url == room.get_absolute_url()


def test_guessing_codes_is_rate_limited_even_when_a_guess_is_right(world, client, time_machine):
    time_machine.move_to("2030-01-01 00:00:01+00:00", tick=False)
    code = world.room().code
    assert {client.post("/join/", {"code": "000000"}).status_code for _ in range(60)} == {400}
    assert client.post("/join/", {"code": code}).status_code == 429


def test_opening_rooms_is_rate_limited(world, time_machine):
    time_machine.move_to("2030-01-01 00:00:01+00:00", tick=False)
    for _ in range(30):
        world.room()
    with pytest.raises(Refused, match="Too many"):
        world.room()


def test_a_buy_in_needs_the_rooms_range_and_the_wallets_chips(world):
    room = world.room(rules=replace(FOUR, most_buy_in=50_000))
    for amount, reason in (199, "from 200 to 50000"), (10_001, "holds only 10000"):
        with pytest.raises(Refused, match=reason):
            players.sit(room.pk, world.ann.pk, amount)
    assert (table_of(room).seats, room.seats.count(), wallet(world.ann)) == ((), 0, 10_000)


def test_a_bot_is_funded_by_the_pool_and_its_chips_go_back(world):
    room, pool = world.room(), Account.objects.filter(kind="pool")
    before = pool.get().balance
    hosting.add_bot(room.pk, world.owner.pk)
    assert pool.get().balance == before - 2000
    hosting.command(room.pk, world.owner.pk, Dismiss(table_of(room).seats[0].person.member))
    assert pool.get().balance == before


def test_closing_a_room_lets_the_hand_end_and_sends_stacks_home(world):
    room = world.room(world.ann, world.bob)
    start_hand(room)
    hosting.close(room.pk, world.ann.pk)
    play_until(room)
    assert (table_of(room).seats, wallet(world.ann) + wallet(world.bob)) == ((), 19_998)
    with pytest.raises(Refused, match="closed"):
        players.sit(room.pk, world.ann.pk, 500)
    assert_clean_audit()


def test_a_locked_room_keeps_its_players_and_takes_no_more(world, client):
    room = world.room(world.owner, world.ann)
    hosting.change_room(room.pk, world.owner.pk, locked=True)
    statuses = [
        who.get(room.get_absolute_url()).status_code
        for who in (client_of(world.ann), client_of(world.bob), client)
    ]
    assert statuses == [200, 403, 403]
    with pytest.raises(Refused, match="locked"):
        players.sit(room.pk, world.bob.pk, 500)


def test_a_room_keeps_its_last_fifty_lines_of_chat(world, time_machine):
    room, other = world.room(world.ann), world.room(world.bob)
    chat.say(other.pk, world.bob.pk, "elsewhere")
    for number in range(52):
        time_machine.move_to(2e9 + 10 * number)
        chat.say(room.pk, world.ann.pk, str(number))
    kept = ChatLine.objects.order_by("pk").values_list("text", flat=True)
    assert list(kept) == ["elsewhere", *map(str, range(2, 52))]


def test_the_host_role_can_be_passed_on(world):
    room = world.room(world.ann, world.bob)
    hosting.pass_host(room.pk, world.ann.pk, world.bob.pk)
    hosting.add_bot(room.pk, world.bob.pk)
    with pytest.raises(Refused, match="Only the host"):
        hosting.add_bot(room.pk, world.ann.pk)


def test_a_setting_says_who_may_open_rooms(world):
    world.set(members_open_rooms=False)
    rooms.open_room(world.admin)
    with pytest.raises(Refused, match="Only admins"):
        rooms.open_room(world.ann)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_the_editor_gives_back_the_rules_that_it_shows(world, rules):
    client_of(world.ann).post(f"/clubs/{world.club.pk}/rules/", form_data(rules, apply=1))
    assert Room.objects.get().table.rules == rules.with_second_cut()


@pytest.mark.parametrize(
    ("changed", "field", "reason"),
    [
        ({"least_buy_in": 50}, "least_buy_in", "Too small to be dealt in"),
        ({"spots": 2, "cards_seen": 3}, "spots", "one spot only"),
        ({"bet_steps": ""}, "bet_steps", "nobody can bet"),
        ({"bet_steps": "500, 1,500"}, "bet_steps", "without a comma"),
        ({"multipliers.bull_7": 0}, "multipliers.bull_7", "from 1 to 100"),
        ({"specials.bomb": 1}, "specials.bomb", "share a rank"),
    ],
)
def test_a_combination_that_cannot_work_is_refused_next_to_its_field(changed, field, reason):
    assert reason in RulesForm(form_data(**changed)).errors[field][0]


@pytest.mark.parametrize(
    "typed", ["10,100,1000", "10, 100, 1,000", "１０，１００、１０００", "1000 10 100"]
)
def test_bet_steps_are_read_as_typed(typed):
    form = RulesForm(form_data(bet_steps=typed))
    assert form.is_valid()
    assert form.rules.bet_steps == (10, 100, 1000)


def test_the_editor_shows_exact_odds_and_costs(world):
    page = client_of(world.ann).post(f"/clubs/{world.club.pk}/rules/", form_data()).text
    assert all(figure in page for figure in ("3,162,510", "32.93%", "1,501"))


def test_a_rule_change_is_told_to_the_table_and_logged_with_both_values(world):
    room = world.room(world.ann)
    client_of(world.ann).post(
        f"{room.get_absolute_url()}rules/", form_data(table_of(room).rules, fee=5, apply=1)
    )
    assert (
        ChatLine.objects.get().changes
        == AdminAct.objects.get(kind="rules").changes
        == [["Match fee", "1", "5"]]
    )


def test_rules_are_saved_exported_and_imported(world):
    client, url = client_of(world.ann), f"/clubs/{world.club.pk}/rules/"
    client.post(url, form_data(BID, keep=1, keep_as="周五"))
    assert (
        "Another member saved"
        in client_of(world.bob).post(url, form_data(keep=1, keep_as="周五")).text
    )
    assert (
        'value="bid" id="id_preset"'
        in client.post(url, form_data(use_saved=world.club.saved_rules.get().pk)).text
    )
    exported = client.post(url, form_data(CLASSIC, fee=77, export=1)).content
    assert json.loads(exported)["fee"] == 77
    assert (
        'value="77"'
        in client.post(
            url, form_data(**{"import": 1, "file": io.BytesIO(b"\xef\xbb\xbf" + exported)})
        ).text
    )
    assert (
        "fees: There is no such setting"
        in client.post(url, form_data(**{"import": 1, "file": io.BytesIO(b'{"fees": 1}')})).text
    )


def test_how_to_play_follows_the_rooms_own_rules(world):
    four, bid = (
        client_of(world.ann).get(f"{world.room(rules=rules).get_absolute_url()}how-to-play/").text
        for rules in (FOUR, BID)
    )
    assert "jokers are worth 10" in four
    assert "Straight flush" not in four
    assert "jokers are worth 10" not in bid
    assert "Straight flush" in bid
