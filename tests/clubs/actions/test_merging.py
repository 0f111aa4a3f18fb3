import pytest

from accounts import friends
from accounts.actions import absorb_guest
from accounts.models import User
from clubs.actions import clubs, members, merging
from clubs.ledger import books, chips
from clubs.models import AdminAct, Member, Progress, Task
from clubs.rewards import luck, tasks
from common.errors import Refused
from tables.actions import chat
from tables.history.statistics import statistics
from tests.support.accounts import membership, sign_in
from tests.support.clubs import chip_standings
from tests.support.pages import Browser
from tests.support.world import (
    assert_clean_audit,
    guest,
    person,
    play_hand,
    play_until,
    post_charges,
    start_hand,
    table_of,
    wallet,
)

Act = AdminAct.Kind


def test_a_guest_signs_in_and_their_clubs_roles_hands_and_friends_come_along(world, mei):
    owned, account = clubs.found(mei.user, "Hers"), person("May")
    friends.ask(mei.user, world.bob.user)
    sign_in(browser := Browser(mei), "may")
    assert browser.user == account
    assert {(m.pk, m.role) for m in account.memberships.all()} == {
        (mei.pk, "member"),
        (owned.pk, "owner"),
    }
    assert table_of(mei.room).find(mei.pk).person.name == "May"
    assert friends.friendships(account).get().asked == world.bob.user
    assert not User.objects.filter(kind="guest").exists()


@pytest.mark.parametrize("seated", ["guest", "account", "both"])
def test_in_a_club_that_both_are_in_the_record_is_whole_and_there_is_one_grant(world, mei, seated):
    ann, club = world.ann, world.club
    other_room = world.room(ann, world.bob)
    play_hand(other_room)
    post_charges(club)
    chat.say(mei.room.pk, mei.pk, "hello")
    luck.give(world.owner, mei, "free", None)
    members.moderate(world.owner, Act.PROMOTE, [mei.pk])
    if seated != "both":
        room, member = (other_room, ann) if seated == "guest" else (mei.room, mei)
        members.see_out([member])
        assert not table_of(room).find(member.pk)
    sign_in(browser := Browser(mei), "ann")

    me = membership(browser, club)
    assert (me.name, me.role, books.chips_of(me.pk)) == ("Ann", "admin", 10_000 - 31 + 29)
    assert me.seats.get().room == (other_room if seated == "account" else mei.room)
    assert [(x.member.name, x.played, x.net) for x in chip_standings(club)] == [
        (name, 2, 0) for name in sorted(["Ann", "Bob"], key={"Ann": me.pk, "Bob": world.bob.pk}.get)
    ]
    assert [(other, count.hands) for other, count in statistics(world.bob).versus] == [(me, 2)]
    assert luck.held(me.pk).count() == 1
    assert {line.progress for line in tasks.lines_of(club, me.pk) if line.terms.target == 100} == {
        2
    }
    mine = browser.open(f"/clubs/{club.pk}/hands/?player={me.pk}").text
    assert (mine.count("<bdi>Ann</bdi></a>"), "Mei" in mine) == (2, False)
    for hand in club.hands.all():
        assert "Make a link" in browser.open(hand.get_absolute_url()).text
    statement = browser.open(f"/clubs/{club.pk}/statement/").text
    assert (statement.count("Starting chips"), statement.count("−10,000")) == (2, 1)
    for room in mei.room, other_room:
        assert {score.name for score in table_of(room).scores} == {"Ann", "Bob"}
        assert "Ann" in browser.open(f"{room.get_absolute_url()}sittings/1/").text
    assert chat.recent(mei.room.pk)[0]["name"] == "Ann"
    assert_clean_audit()


def test_the_table_that_a_guest_hosts_shows_their_accounts_name_once_they_sign_in(
    live_world, sockets
):
    phone = members.join(guest("Phone"), live_world.club)
    room = live_world.room(phone, live_world.bob)
    chat.say(room.pk, phone.pk, "hello")
    watching = sockets(room, live_world.bob)
    watching.until(lambda: [each for each in watching.received if each["type"] == "chat"])
    absorb_guest(live_world.ann.user, phone.user)
    assert "Ann" in watching.next("chat")["lines"][0]["html"]
    watching.until(lambda: "Phone" not in "".join(watching.html.values()))
    assert table_of(room).find(phone.pk).person.name == "Ann"


def test_chips_lost_to_oneself_are_no_second_grant(world, mei):
    members.see_out([mei])
    chips.grant(world.owner, mei, -9969, "")
    chips.grant(world.owner, world.ann, 9969, "")
    sign_in(Browser(mei), "ann")
    assert books.chips_of(world.ann.user.memberships.get().pk) == 9969


def test_a_reward_that_either_has_claimed_is_not_paid_again(world, mei):
    task = Task.objects.get(target=100)
    for member in mei, world.ann:
        Progress.objects.update_or_create(member=member, task=task, defaults={"count": 100})
    tasks.claim(world.ann, task.pk, "")
    sign_in(Browser(mei), "ann")
    with pytest.raises(Refused, match="has been claimed"):
        tasks.claim(world.ann.user.memberships.get(), task.pk, "")


def test_an_applicant_who_signs_in_to_a_member_is_that_member(world):
    world.set(needs_approval=True)
    sign_in(browser := Browser(members.join(guest("Mei"), world.club)), "ann")
    me = membership(browser, world.club)
    assert (me.is_active, wallet(me)) == (True, 10_000)


def test_signing_in_is_no_way_round_a_ban(world, mei):
    members.moderate(world.owner, Act.BAN, [world.ann.pk])
    sign_in(browser := Browser(mei), "ann")
    assert membership(browser, world.club).status == Member.Status.BANNED
    assert not table_of(mei.room).find(mei.pk)
    assert_clean_audit()


def test_two_seats_in_one_running_hand_must_wait_for_its_end(world):
    mei = members.join(guest("Mei"), world.club)
    room, browser = world.room(world.ann, mei), Browser(mei)
    start_hand(room)
    assert "Wait for the hand to end" in sign_in(browser, "ann").text
    assert (browser.user, world.club.members.filter(status="active").count()) == (mei.user, 5)
    play_until(room)
    sign_in(browser, "ann")
    assert len(table_of(room).seats) == len(table_of(room).scores) == 1
    assert browser.open(room.hands.get().get_absolute_url()).status == 200
    assert_clean_audit()


def test_progress_is_added_up_but_a_streak_is_the_longer_and_an_unfinished_draw_goes(world):
    plain, streak = world.club.tasks.all()[:2]
    for task, goal in (plain, Task.Goal.PLAY), (streak, Task.Goal.STREAK):
        Task.objects.filter(pk=task.pk).update(goal=goal, target=10)
    for member, task, period, values in (
        (world.ann, plain, "both", {"count": 2, "claimed": True, "earned": "theirs"}),
        (world.bob, plain, "both", {"count": 3}),
        (world.ann, streak, "both", {"count": 4, "earned": "theirs"}),
        (world.bob, streak, "both", {"count": 3, "earned": "ours"}),
        (world.ann, plain, "finished", {"count": 10, "hands_left": 2}),
        (world.ann, plain, "unfinished", {"count": 9, "hands_left": 2}),
    ):
        Progress.objects.create(member=member, task=task, period=period, **values)
    merging.join_progress(world.ann, world.bob)
    fields = "member", "task", "period", "count", "claimed", "earned", "hands_left"
    assert set(Progress.objects.values_list(*fields)) == {
        (world.bob.pk, plain.pk, "both", 5, True, "theirs", None),
        (world.bob.pk, streak.pk, "both", 4, False, "ours", None),
        (world.bob.pk, plain.pk, "finished", 10, False, "", None),
    }
