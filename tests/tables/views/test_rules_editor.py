import io
import json
from dataclasses import replace

import pytest

from tables.actions import hosting, rooms
from tables.engine.rules.house import BID, CLASSIC, FOUR
from tables.models import Room
from tests.support.engine import FIXED
from tests.support.forms import form_data
from tests.support.pages import Browser
from tests.support.world import client_of, table_of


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


pytestmark = pytest.mark.django_db


def test_the_editor_shows_exact_odds_and_costs(world):
    page = client_of(world.ann).post(f"/clubs/{world.club.pk}/rules/", form_data()).text
    assert all(figure in page for figure in ("3,162,510", "32.93%", "1,501"))


def test_rules_are_saved_exported_and_imported(world):
    client, url = client_of(world.ann), f"/clubs/{world.club.pk}/rules/"
    client.post(url, form_data(BID, keep=1, keep_as="周五"))
    assert (
        "Another member saved"
        in client_of(world.bob).post(url, form_data(keep=1, keep_as="周五")).text
    )
    assert (
        'value="bid" id="id_preset"'
        in client.post(url, form_data(use_saved=world.club.saved_rules.get().pk, sure="")).text
    )
    exported = client.post(url, form_data(CLASSIC, fee=77, export=1)).content
    assert json.loads(exported)["fee"] == 77
    assert (
        'value="77"'
        in client.post(
            url,
            form_data(**{"import": 1, "sure": "", "file": io.BytesIO(b"\xef\xbb\xbf" + exported)}),
        ).text
    )
    assert (
        "fees: There is no such setting"
        in client.post(url, form_data(**{"import": 1, "file": io.BytesIO(b'{"fees": 1}')})).text
    )
