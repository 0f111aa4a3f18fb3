"""Forms lose nothing, guess nothing, and ask before what cannot be undone."""

import io
import socket
from dataclasses import replace

import pytest

from clubs.actions import clubs, members
from clubs.models import AdminAct, Progress, Task
from common.errors import Refused
from niuniu.ops import sign_in_links
from tables.actions import hosting, rooms
from tables.bet_steps import read_steps
from tables.engine.rules.house import FOUR
from tables.models import Room
from tests.support.pages import Browser
from tests.support.world import FIXED, table_of, wallet


def editable(world, what):
    """A page, two of its fields, and how to read them from the database."""
    if what == "rules":
        room = world.room()
        return (
            f"{room.get_absolute_url()}rules/",
            "fee",
            "quit_factor",
            lambda: table_of(room).rules,
        )
    if what == "task":
        task = Task.objects.filter(target=100)
        url = f"/clubs/{world.club.pk}/tasks/{task.get().pk}/"
        return url, "reward_chips", "card_days", task.get
    url = f"/clubs/{world.club.pk}/settings/"
    return url, "luck_cap", "relief_chips", type(world.club).objects.get


@pytest.mark.parametrize("what", ["settings", "rules", "task"])
@pytest.mark.parametrize(("press", "kept"), [("apply", 8), ("theirs", 7)])
def test_an_older_page_says_what_changed_and_keeps_what_was_typed(world, what, press, kept):
    url, one, other, stored = editable(world, what)
    first, second, save = Browser(world.owner), Browser(world.admin), what == "rules" and "apply"
    old, before = second.open(url).form(), getattr(stored(), other)
    first.fill(url, press=save or None, **{one: "7"})
    untouched = second.send(old, save or None, **{other: "9"})
    assert f"is now “7”, and your form has “{old.fields[one]}”" in untouched.text
    told = second.send(old, save or None, **{one: "8", other: "9"})
    assert "is now “7”, and your form has “8”" in told.text
    assert (getattr(stored(), one), getattr(stored(), other)) == (7, before)
    second.send(told.form(), press)
    assert (getattr(stored(), one), getattr(stored(), other)) == (kept, 9)


@pytest.mark.parametrize("what", ["settings", "rules", "task"])
def test_a_page_that_is_sent_again_after_back_saves_exactly_what_it_shows(world, what):
    url, one, other, stored = editable(world, what)
    browser, save = Browser(world.owner), "apply" if what == "rules" else None
    form, before = browser.open(url).form(), getattr(stored(), one)
    browser.send(form, save, **{one: "7"})
    browser.send(form, save, **{one: "8"})
    assert getattr(stored(), one) == 8
    browser.send(form, save, **{other: "9"})
    assert (getattr(stored(), one), getattr(stored(), other)) == (before, 9)


def test_an_older_page_does_not_undo_a_tick(world):
    browser = Browser(world.admin)
    old = browser.open(f"/clubs/{world.club.pk}/settings/").form()
    world.set(needs_approval=True, allows_guests=False)
    browser.send(browser.send(old, notice="Eight").form(), "theirs")
    (club := world.club).refresh_from_db()
    assert (club.needs_approval, club.allows_guests, club.notice) == (True, False, "Eight")


def test_saved_rules_that_are_loaded_over_anothers_change_are_applied_as_shown(world):
    room, browser = world.room(), Browser(world.owner)
    rooms.save_rules(world.owner, "Ours", replace(FIXED, hands=8))
    page = browser.open(f"{room.get_absolute_url()}rules/")
    hosting.change_rules(room.pk, world.admin.pk, replace(FIXED, fee=7))
    told = browser.send(browser.send(page.form(), "use_saved").form(), "apply")
    assert "Match fee is now “7”, and your form has “1”." in told.text
    browser.send(told.form(), "apply")
    assert table_of(room).rules == replace(FIXED, hands=8)


def test_whoever_would_replace_saved_rules_hears_of_each_change_meanwhile(world):
    browser = Browser(world.owner)
    rooms.save_rules(world.owner, "Ours", FOUR)
    page, press = browser.open(f"/clubs/{world.club.pk}/rules/"), "keep"
    for fee in 7, 9:
        rooms.save_rules(world.admin, "Ours", replace(FOUR, fee=fee))
        page, press = browser.send(page.form(), press, keep_as="Ours", fee="5"), "sure"
        assert "Admin saved “Ours” after you opened this page." in page.text
        assert f"Match fee: <bdi>{fee}</bdi> → <strong><bdi>5</bdi>" in page.text
        assert world.club.saved_rules.get().rules["fee"] == fee
    browser.send(page.form(), "sure")
    assert world.club.saved_rules.get().rules["fee"] == 5


def test_a_gift_to_everyone_goes_to_those_whom_its_page_listed(world):
    browser = Browser(world.owner)
    form, late = browser.open(f"/clubs/{world.club.pk}/members/give/").form(), world.join("Late")
    browser.send(form, amount="5", note="New Year")
    assert (wallet(world.ann), wallet(late)) == (10_005, 10_000)


@pytest.fixture
def editor(world):
    browser = Browser(world.owner)
    browser.page = browser.open(f"/clubs/{world.club.pk}/rules/")
    return browser


def test_enter_in_the_name_saves_the_rules_and_an_error_keeps_all_that_was_typed(world, editor):
    wrong = editor.send(editor.page.form(), keep_as="周五", fee="many", hands="8")
    assert wrong.text.index('id="faults"') < wrong.text.index('<details class="panel" open>')
    editor.send(wrong.form(), fee="5")
    saved = world.club.saved_rules.get()
    assert (saved.name, saved.rules["fee"], saved.rules["hands"]) == ("周五", 5, 8)


def test_overwriting_and_deleting_saved_rules_ask_first(world, editor):
    rooms.save_rules(world.owner, "Ours", replace(FOUR, fee=9))
    asked = editor.send(editor.page.form(), "keep", keep_as="Ours", fee="5")
    editor.send(asked.form(), "cancel")
    assert world.club.saved_rules.get().rules["fee"] == 9
    page = editor.send(asked.form(), "sure")
    asked = editor.send(page.form(), "forget")
    assert world.club.saved_rules.get().rules["fee"] == 5
    editor.send(asked.form(), "sure")
    assert not world.club.saved_rules.exists()


def test_a_preset_asks_only_when_it_would_reset_edits(editor):
    page = editor.send(editor.page.form(), ("use_preset", "home"))
    assert page.form().fields["preset"] == "home"
    asked = editor.send(page.form(), ("use_preset", "bid"), fee="5")
    assert (asked.form().fields["preset"], asked.form().fields["fee"]) == ("home", "5")
    fields = editor.send(asked.form(), "sure").form().fields
    assert (fields["preset"], fields["fee"]) == ("bid", "1")


@pytest.mark.parametrize("edits", [{}, {"fee": "5"}])
def test_a_file_that_is_chosen_but_not_imported_is_not_passed_over(editor, edits):
    page = editor.send(editor.page.form(), "apply", file=io.BytesIO(b'{"fee": 77}'), **edits)
    page = editor.send(page.form(), "sure") if edits else page
    assert ("not yet in use" in page.text, Room.objects.count()) == (True, 0)
    editor.send(page.form(), "apply")
    assert Room.objects.get().table.rules.fee == 77


@pytest.mark.parametrize(
    ("typed", "steps"),
    [
        ("1,500, 3,000", [1500, 3000]),
        ("1 500; 3 000", [1500, 3000]),
        ("50,100,200", [50, 100, 200]),
        ("1,5,100", [1, 5, 100]),
        ("100 200 500", [100, 200, 500]),
        ("100,500,1,000", [100, 500, 1000]),
        ("10、20、50。", [10, 20, 50]),
    ],
)
def test_bet_steps_are_read_as_they_were_meant(typed, steps):
    assert read_steps(typed) == steps


@pytest.mark.parametrize(
    "typed", ["1,500", "1,500, 2,500", "1 500, 2 500", "10,20,1,500", "12,500"]
)
def test_bet_steps_that_could_be_read_two_ways_are_named(typed):
    with pytest.raises(Refused) as raised:
        read_steps(typed)
    assert "500” could be one step or two" in str(raised.value)


def test_a_ban_asks_first_and_an_admin_cannot_ban_themselves(world):
    browser = Browser(world.admin)
    form = browser.open(f"/clubs/{world.club.pk}/members/").form("member")
    assert "yourself" in browser.send(form, ("act", "ban"), member=world.admin.pk).text
    asked = browser.send(form, ("act", "ban"), member=world.ann.pk)
    assert not world.club.members.filter(status="banned").exists()
    browser.send(asked.form("member"))
    assert world.club.members.get(status="banned") == world.ann


def test_a_new_goal_asks_before_it_clears_progress(world):
    task, browser = Task.objects.get(target=100), Browser(world.admin)
    Progress.objects.create(member=world.ann, task=task, count=99)
    asked = browser.fill(f"/clubs/{world.club.pk}/tasks/{task.pk}/", goal="win")
    browser.send(asked.form(), "cancel")
    assert Progress.objects.count() == 1
    browser.send(asked.form(), "sure")
    assert (Progress.objects.count(), Task.objects.get(pk=task.pk).goal) == (0, "win")


def test_a_mistake_keeps_the_nickname_the_avatar_and_the_new_password(world):
    long = "x" * 17
    assert Browser().fill("/", nickname=long).form().fields["nickname"] == long
    page = Browser(world.ann).fill("/me/", nickname=long, avatar="abc")
    assert page.form().fields["avatar"] == "abc"
    page = Browser().fill("/accounts/signup/", username="ann", password1="another horse")
    assert page.form().fields["password1"] == "another horse"


@pytest.mark.parametrize(
    "tail", [".", "。", "/。", "/，快来玩", "/)", "/!!", "/%20see%20you", "/."]
)
def test_a_link_opens_with_the_end_of_a_sentence_stuck_to_it(world, tail):
    for each in world.room(), clubs.make_invite(world.owner):
        link = each.get_absolute_url()
        assert Browser().open(link.rstrip("/") + tail).url == link


def test_a_room_code_is_nine_digits_however_it_is_typed_or_dictated(world):
    room, browser = world.room(), Browser(world.ann)
    assert (len(room.code), room.code.isdigit()) == (9, True)
    Room.objects.update(code="012345678")
    assert "012 345 678" in browser.open(room.get_absolute_url()).text
    for typed in "012-345-678", "房间号：012 345 678。", "零幺二三四五六七八":
        assert browser.fill("/", "code", code=typed).url == room.get_absolute_url()


def test_the_number_pad_gives_way_while_a_lettered_code_is_in_use(world):
    room = world.room(rules=FIXED)
    assert "has letters" not in Browser().open("/").text
    Room.objects.update(code="WRH3C9")
    assert "has letters" in Browser().open("/").text
    hosting.close(room.pk, world.owner.pk)
    assert "has letters" not in Browser().open("/").text


def test_the_password_pages_print_no_markup(world):
    browser = Browser(world.ann)
    for url in "/accounts/password/change/", sign_in_links.way_in("ann")[0]:
        text = browser.open(url).text
        assert ("&lt;" in text, "At least 8 characters" in text) == (False, True)


@pytest.mark.parametrize("server", ["refuses", "hangs"])
def test_a_mail_server_that_fails_gives_a_message(world, settings, server):
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        if server == "hangs":
            listener.listen()
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = listener.getsockname()
        settings.EMAIL_TIMEOUT /= 20
        page = Browser().fill("/accounts/password/reset/", email="ann@example.org")
    assert "could not be sent" in page.text
    assert page.form().fields["email"] == "ann@example.org"


def test_a_declined_applicant_is_told_and_may_ask_again(world):
    world.set(needs_approval=True)
    applicant, link = Browser(), world.room().get_absolute_url()
    applicant.fill(link, nickname="Mei")
    member = applicant.user.memberships.get()
    pending = f"/clubs/{world.club.pk}/members/?status=pending"
    Browser(world.admin).fill(pending, "member", ("act", "decline"), member=member.pk)
    assert all("has declined" in applicant.open(url).text for url in ("/", link))
    assert "approve you first" in applicant.fill(link).text
    assert members.moderate(world.admin, AdminAct.Kind.APPROVE, [member.pk]) == 1
