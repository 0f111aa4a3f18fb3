from dataclasses import replace

import pytest
from django.apps import apps

from accounts import actions
from accounts.models import User
from clubs.actions import clubs, members
from tables.actions import chat, hosting, players, rooms
from tables.engine.rules.house import FOUR
from tests.support.pages import Browser
from tests.support.world import assert_clean_audit, guest, play_hand, start_hand


def everything_stored():
    return repr([list(model._base_manager.values()) for model in apps.get_models()])


@pytest.mark.parametrize("club_renamed", [True, False])
@pytest.mark.parametrize(("name", "language"), [("Zelda", "en"), ("张三丰", "zh-CN")])
def test_a_deleted_persons_name_is_nowhere_in_the_database(db, name, language, club_renamed):
    browser = Browser()
    browser.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    browser.fill("/", "nickname", nickname=name)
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


@pytest.mark.parametrize(
    ("username", "nickname", "is_let_in"),
    [
        ("outsider", "Friday", False),
        ("friday", "Zed", True),
        ("zed", "牛", True),
        ("zed", "Ann", True),
    ],
)
def test_nobody_strikes_a_word_from_what_others_named(world, username, nickname, is_let_in):
    name = "Ann's Friday 牛牛"
    room, saved = rooms.open_room(world.ann, FOUR, name), rooms.save_rules(world.ann, name, FOUR)
    user = User.objects.create_user(username, nickname=nickname)
    own = members.join(user, world.club, asks=not is_let_in)
    if is_let_in:
        rooms.open_room(own, FOUR, f"{nickname} here")
    actions.delete_account(user)
    saved.refresh_from_db()
    assert saved.name == name
    assert [each.name for each in room.club.rooms.order_by("pk")] == [name, *["— here"] * is_let_in]
