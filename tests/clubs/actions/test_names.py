"""Members can be told apart, and a deleted person's name is gone."""

from dataclasses import replace

import pytest
from django.apps import apps

from accounts import actions
from clubs.actions import clubs, members
from tables.actions import chat, hosting, players, rooms
from tables.engine.rules.house import FOUR
from tests.support.pages import Browser
from tests.support.world import assert_clean_audit, guest, play_hand, start_hand, table_of


@pytest.mark.parametrize(
    "name", ["\u2800", "\u200d\u200d", "\ufe0f", "\u0301", "\u3164\u2800 \u00ad", "\U000e0061"]
)
def test_a_name_that_draws_nothing_is_refused(world, name):
    browser = Browser()
    for url in "/", world.room().get_absolute_url():
        assert "would be invisible" in browser.fill(url, nickname=name).text
    assert "would be invisible" in Browser(world.ann).fill("/me/", nickname=name).text
    assert not browser.user.is_authenticated


@pytest.mark.parametrize("name", ["👨‍👩‍👧", "❤️", "1️⃣", "🇲🇾", "🫨", "می‌خواهم", "क्षत्रिय", "𠮷", "น้ำ"])
def test_emoji_and_every_script_make_a_name(world, name):
    (browser := Browser()).fill(world.room().get_absolute_url(), nickname=name)
    assert browser.user.name == name


@pytest.mark.parametrize("typed", ["Ann", "ann", "Ａｎｎ", "A nn", "Ann\u200d\u2800"])
def test_a_name_in_use_is_asked_about_and_then_numbered(world, typed):
    browser = Browser()
    asked = browser.fill(world.room().get_absolute_url(), nickname=typed)
    assert "Is it you?" in asked.text
    assert any("played-before" in link for link in asked.links)
    assert "Is it you?" in browser.send(asked.form()).text, "Enter does not answer"
    assert not browser.user.is_authenticated
    browser.send(asked.form(), "namesake")
    assert browser.user.memberships.get().name == f"{typed} #2"


def test_namesakes_differ_in_seats_chat_scores_and_history(world):
    second, third = (members.join(guest(name), world.club) for name in ("Ann", "Ann #2"))
    momo = members.join(guest("Momo"), world.club)
    room = world.room(world.ann, second, third)
    hosting.add_bot(room.pk, world.ann.pk)
    play_hand(room)
    chat.say(room.pk, second.pk, "hi")
    table, names = table_of(room), ["Ann", "Ann #2", "Ann #2 #2", "Momo #2"]
    assert [s.person.name for s in table.seats] == [s.name for s in table.scores] == names
    assert chat.recent(room.pk)[0]["name"] == "Ann #2"
    for page in "hands/", "standings/", "members/":
        text = Browser(momo).open(f"/clubs/{world.club.pk}/{page}").text
        assert '<bdi>Ann</bdi> <span class="namesake">#2</span>' in text


def test_taking_a_members_name_in_the_profile_gets_a_number_and_dropping_it_loses_it(world):
    room = world.room(world.bob)
    for nickname, shown in ("Ann", "Ann #2"), ("Rob", "Rob"):
        page = Browser(world.bob).fill("/me/", nickname=nickname)
        assert (f"there you are {shown}." in page.text) == (shown != nickname)
        assert table_of(room).seats[0].person.name == shown


def test_two_deleted_players_can_be_told_apart(world):
    for member in world.ann, world.bob:
        actions.delete_account(member.user)
    names = [member.name for member in world.club.members.filter(status="left").order_by("pk")]
    assert names == ["Former player", "Former player #2"]


def everything_stored():
    return repr([list(model._base_manager.values()) for model in apps.get_models()])


@pytest.mark.parametrize("club_renamed", [True, False])
@pytest.mark.parametrize(("name", "language"), [("Zelda", "en"), ("张三丰", "zh-CN")])
def test_a_deleted_persons_name_is_nowhere_in_the_database(db, name, language, club_renamed):
    browser = Browser()
    browser.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    browser.fill("/", nickname=name)
    founder = browser.user.memberships.get()
    heir = members.join(guest("Heir"), founder.club)
    room = founder.club.rooms.get()
    hosting.change_rules(room.pk, founder.pk, replace(FOUR, fee=2), f"{name}!")
    rooms.save_rules(founder, f"{name} rules", FOUR)
    clubs.change_settings(founder, {"notice": f"Ask {name}."})
    for member in founder, heir:
        players.sit(room.pk, member.pk, 500)
    play_hand(room)
    chat.say(room.pk, founder.pk, "hello")
    members.hand_over(founder, heir.pk)
    if club_renamed:
        clubs.change_settings(heir, {"name": "Friday"})
    start_hand(room)
    assert name in everything_stored()
    browser.fill("/me/delete/")
    assert name not in everything_stored()
    assert name.encode("unicode_escape").decode() not in founder.club.rooms.get().state
    founder.club.refresh_from_db()
    assert (founder.club.name == "Friday") == club_renamed
    assert_clean_audit()


def test_a_club_named_after_an_earlier_nickname_loses_that_too(db):
    founder = clubs.found(guest("Zelda"), "Zelda's club")
    members.hand_over(founder, members.join(guest("Heir"), founder.club).pk)
    actions.update_profile(founder.user, nickname="Link")
    actions.delete_account(founder.user)
    assert "Zelda" not in everything_stored()


def test_a_member_cannot_strike_a_word_from_the_clubs_name_by_going_by_it(world):
    actions.delete_account(members.join(guest("Friday"), world.club).user)
    world.club.refresh_from_db()
    assert world.club.name == "Friday"


def test_every_name_that_they_went_by_leaves_the_log_whoever_wrote_it(world):
    member = members.join(guest("Zelda"), world.club)
    twin = members.join(guest("Sheik"), world.club)
    for name in "Zelda's birthday", "Sheik & Impa", "Bob's corner":
        room = world.room()
        hosting.change_rules(room.pk, world.admin.pk, replace(FOUR, fee=2), name)
        hosting.close(room.pk, world.admin.pk)
    rooms.switch_default(world.admin, rooms.save_rules(world.admin, "zelda rules", FOUR), on=True)
    for nickname in "Bob", "Link":
        actions.update_profile(member.user, nickname=nickname)
    actions.absorb_guest(member.user, twin.user)
    actions.delete_account(member.user)
    assert [name for name in ("zelda", "sheik") if name in everything_stored().lower()] == []
    assert {act.note for act in world.club.acts.filter(kind="close_room")} == {
        "—'s birthday",
        "— & Impa",
        "Bob's corner",
    }
